import type { Romanise, ShortNames, Tool } from '@x-cli/ir'
import { aliasesOf, deriveShortArguments, deriveShortNames } from '@x-cli/ir'
import { romaniserFor } from './romanise.js'

const romaniserOf = (tools: Tool[]): Promise<Romanise> =>
  romaniserFor(
    tools.flatMap((tool) => [
      ...(tool.kind === 'endpoint' ? [tool.operation_id ?? '', tool.path] : [tool.id]),
      ...aliasesOf(tool).map(([, name]) => name),
    ]),
  )

/** The short names that these tools have among themselves. A tool that already has one keeps it, and no other gets it. */
export async function proposeShortNames(tools: Tool[]): Promise<Map<Tool, ShortNames>> {
  const romanise = await romaniserOf(tools)
  const names = deriveShortNames(tools, romanise)
  for (const tool of tools) {
    const short_args = deriveShortArguments(tool, romanise)
    if (short_args) names.set(tool, { ...(names.get(tool) ?? { short_name: tool.short_name }), short_args })
  }
  return names
}

export async function assignShortNames(tools: Tool[]): Promise<void> {
  for (const [tool, names] of await proposeShortNames(tools)) Object.assign(tool, names)
}
