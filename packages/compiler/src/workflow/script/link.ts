import { aliasesOf, routeText, type ScriptName, type ScriptUse, type ShortNames, type Tool } from '@x-cli/ir'
import { didYouMean } from '@x-cli/util'
import type { Draft } from '../draft.js'

/** Finds the tools that saved scripts name, and reports each name and argument that the skill does not have. */
export function linkScripts(drafts: Draft[], tools: Tool[], proposed: Map<Tool, ShortNames>): void {
  if (!drafts.some(({ script }) => script)) return
  const namesOf = (tool: Tool): ShortNames => proposed.get(tool) ?? tool
  const shortName = (tool: Tool): string => namesOf(tool).short_name ?? tool.id
  const byName = new Map<string, Tool>()
  for (const tool of tools) byName.set(shortName(tool), tool)
  for (const tool of tools) if (tool.kind === 'endpoint') byName.set(routeText(tool), tool)
  for (const key of ['tool_name', 'id'] as const) for (const tool of tools) byName.set(tool[key], tool)

  function whyNot(name: string): string {
    const meant = tools.filter((tool) => namesOf(tool).ambiguous_names?.includes(name)).map(shortName)
    if (meant.length > 0) return `"${name}" is ambiguous. Say ${meant.map((each) => `"${each}"`).join(' or ')}.`
    return `The skill has no tool "${name}".${didYouMean(name, byName.keys())}`
  }

  for (const draft of drafts) {
    const { workflow, script } = draft
    if (!script || !workflow.script) continue
    const called = new Set<Tool | undefined>(script.isComplete ? [] : [undefined])
    for (const use of script.uses) {
      const tool = byName.get(use.name)
      if (tool) called.add(tool)
      // Something that is only read may belong to another variable of that name.
      else if (use.isCall) script.report('unknown-tool', whyNot(use.name), use.position)
      else called.add(undefined)
      for (const [message, { position }] of tool ? unknownArguments(tool, namesOf(tool), use) : [])
        script.report('unknown-argument', message, position)
    }
    draft.called = [...called]
    workflow.script = { ...workflow.script, calls: draft.called.flatMap((tool) => tool?.id ?? []) }
  }
}

function unknownArguments(
  tool: Tool,
  { short_args = {} }: ShortNames,
  { name, args }: ScriptUse,
): [string, ScriptName][] {
  const written = aliasesOf(tool).filter(([alias]) => tool.kind !== 'endpoint' || Object.hasOwn(short_args, alias))
  const known = [
    ...Object.keys(tool.input.properties),
    ...Object.values(short_args),
    ...written.map(([, each]) => each),
  ]
  return args
    .filter((arg) => !arg.name.startsWith('_') && !known.includes(arg.name))
    .map((arg) => [`${name} has no argument "${arg.name}".${didYouMean(arg.name, known)}`, arg])
}
