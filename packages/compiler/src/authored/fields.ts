// Fields that workflow files and CliSpecs have in common.
import { RESERVED_TOOL_NAMES } from '@x-cli/ir'
import type { SourceNode } from './node.js'

export const MAX_DURATION_MS = 86_400_000
const UNITS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 }

/** In milliseconds. A bare number is refused, since tools disagree on its unit. */
export function readDuration(node: SourceNode, least = 1): number | undefined {
  const text = node.text()
  if (text === undefined) return undefined
  const [, amount, unit = ''] = /^(\d+(?:\.\d+)?) ?(ms|s|m|h)$/.exec(text === '0' ? '0s' : text.toLowerCase()) ?? []
  const duration = Math.round(Number(amount) * (UNITS[unit] ?? Number.NaN))
  if (Number.isNaN(duration)) return node.mustBe('a duration with its unit, such as 500ms, 30s or 2m')
  return duration >= least && duration <= MAX_DURATION_MS ? duration : node.mustBe(`from ${least}ms to 24h`)
}

/** Empty unless the author chose one. */
export function readToolName(node: SourceNode): string {
  const name = node.text()
  if (name === undefined) return ''
  if (!/^[\w-]{1,64}$/.test(name)) node.mustBe('1 to 64 ASCII letters, digits, "_" or "-"')
  if (RESERVED_TOOL_NAMES.some((reserved) => reserved === name)) {
    node.mustBe(`none of the reserved names ${RESERVED_TOOL_NAMES.join(', ')}`)
  }
  return name
}

const FILE_KINDS = {
  openapi: 'an OpenAPI document, which belongs in the "openapi" option',
  swagger: 'an OpenAPI document, which belongs in the "openapi" option',
  overlay: 'an overlay, which belongs in "overlays" (--overlay)',
  asyncapi: 'an AsyncAPI document, and AsyncAPI is not supported',
  arazzo: 'an Arazzo document, which belongs in "workflows" (--workflow)',
  steps: 'a workflow, which belongs in "workflows" (--workflow)',
  tools: 'a CliSpec, which belongs in "cliTools" (--cli-tools)',
  keywords: 'a file of keywords, which belongs in the "keywords" option',
}

/** A file of another kind gets one error that says so, and not one for each of its keys. */
export function checkFileKind(file: SourceNode, ownKey: 'steps' | 'tools' | 'keywords'): boolean {
  const [key, kind] = Object.entries(FILE_KINDS).find(([mark]) => file.get(mark).isSet) ?? []
  if (key === undefined || file.get(ownKey).isSet) return true
  file.get(key).key.error('wrong-file', `This is ${kind}.`)
  return false
}

/** Keeps the first of each name, and reports the others. An item without a name has been reported already. */
export function uniqueByName<Item>(
  items: readonly Item[],
  what: string,
  readName: (item: Item) => [name: string, node: SourceNode],
): Item[] {
  const seen = new Set<string>()
  return items.filter((item) => {
    const [name, node] = readName(item)
    if (!name) return false
    if (seen.has(name)) return node.error('duplicate-name', `There is already ${what} named "${name}".`)
    return seen.add(name)
  })
}

/** Leaves out absent fields, so that the IR in memory equals the IR on disk. */
export function defined<Fields extends object>(fields: Fields): Fields {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as Fields
}

export const nonEmpty = <Item>(list: Item[]): Item[] | undefined => (list.length > 0 ? list : undefined)
