import { withCommas } from '@x-cli/util'
import { SourceError } from '../problems/problem.js'
import { MAX_ALIAS_CHARACTERS, MAX_NESTING } from './limits.js'

const CHARACTERS_PER_VALUE = 8
const TOO_DEEP = `Values are nested more than ${MAX_NESTING} levels deep, or a YAML alias holds itself. Use $ref for recursion.`
const TOO_EXPANDED = `YAML aliases add more than ${withCommas(MAX_ALIAS_CHARACTERS)} characters to this file. Use $ref to share large values.`

/** Refuses data that is nested too deeply, or that YAML aliases blow up, so that later walks need no guard. */
export function checkBounds(data: unknown, file: string, textLength: number): void {
  let budget = textLength * 5 + MAX_ALIAS_CHARACTERS

  /** The keys that lead to the first value past a limit. */
  const firstExcess = (container: object, depth: number): string[] | undefined => {
    if (depth >= MAX_NESTING) return []
    for (const key in container) {
      const value = (container as Record<string, unknown>)[key]
      budget -= typeof value === 'string' ? value.length + CHARACTERS_PER_VALUE : CHARACTERS_PER_VALUE
      const keys = typeof value === 'object' && value !== null && firstExcess(value, depth + 1)
      if (keys) return [key, ...keys]
    }
    return budget < 0 ? [] : undefined
  }
  const pointer = firstExcess({ data }, -1)?.slice(1)
  if (pointer && budget < 0) throw new SourceError('alias-expansion', TOO_EXPANDED, { file, pointer })
  if (pointer) throw new SourceError('too-deep', TOO_DEEP, { file, pointer })
}
