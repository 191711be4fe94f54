import type { ShortNames, Tool } from '@x-cli/ir'
import { aliasesOf, deriveShortArguments, deriveShortNames, shortNameTexts } from '@x-cli/ir'
import { extend } from '@x-cli/util'
import { romaniserFor } from './romanise.js'
import { digest } from './tool-names.js'

/** The short names that these tools have among themselves. A tool that already has one keeps it, and no other gets it. */
export async function proposeShortNames(tools: readonly Tool[]): Promise<Map<Tool, ShortNames>> {
  const texts = tools.flatMap((tool) => [...shortNameTexts(tool), ...aliasesOf(tool).map(([, name]) => name)])
  const romanise = await romaniserFor(texts)
  const names = deriveShortNames(tools, romanise, digest)
  for (const tool of tools) {
    const short_args = deriveShortArguments(tool, romanise)
    if (short_args) names.set(tool, { ...(names.get(tool) ?? { short_name: tool.short_name }), short_args })
  }
  return names
}

export async function withShortNames(tools: readonly Tool[]): Promise<Tool[]> {
  const names = await proposeShortNames(tools)
  return tools.map((tool) => extend(tool, names.get(tool) ?? {}) as Tool)
}
