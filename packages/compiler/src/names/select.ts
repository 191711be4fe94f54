// The options `include` and `exclude`, for the tools of every source.

import { createSelector, kindTraits, type Tool } from '@x-cli/ir'
import { didYouMean } from '@x-cli/util'
import type { SkillOptions } from '../options.js'
import type { Reporter } from '../problems/problem.js'

/** The tools must all have their names by now, so that a filter renames nothing. A bad pattern throws an InputError. */
export function selectTools(
  all: Tool[],
  options: SkillOptions,
  reporter: Reporter,
): { kept: Set<Tool>; excluded: Tool[] } {
  const kept = new Set(all.filter(createSelector(options)))
  checkPatterns(all, options, reporter)
  return { kept, excluded: all.filter((tool) => !kept.has(tool)) }
}

/** A mistyped `exclude` would leave open what its author meant to hide. */
function checkPatterns(tools: Tool[], { include = [], exclude = [] }: SkillOptions, reporter: Reporter): void {
  for (const pattern of [include, exclude].flat()) {
    if (tools.some(createSelector({ include: pattern }))) continue
    const advice = didYouMean(pattern, new Set(patternsFor(tools)))
    reporter.warn('unmatched-pattern', `No operation matches "${pattern}".${advice}`)
  }
}

/** The plain patterns that match something, to suggest one. */
export const patternsFor = (tools: Tool[]): string[] =>
  tools.flatMap((tool) => {
    const { id, operation_id, tags = [], effect } = tool
    const { method, path } = kindTraits(tool).request ?? {}
    return [
      ...tags.flatMap((tag) => [`tag:${tag}`, tag]),
      ...[id, operation_id ?? id].flatMap((name) => [`id:${name}`, name]),
      `effect:${effect}`,
      ...(path === undefined ? [] : [`method:${method}`, `path:${path}`, `${method} ${path}`, path]),
    ]
  })
