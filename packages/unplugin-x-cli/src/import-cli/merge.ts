// Writes drafts into a CliSpec. It only adds, and only what the file's `imported` list has not seen before.
import { count, listUsedFlags, runsCommand } from '@x-cli/compiler'
import { InputError } from '@x-cli/util'
import { isMap, isSeq, parseDocument, type YAMLMap } from 'yaml'
import { claimName, type Draft } from './draft.js'
import type { DraftArgument } from './flag-argument.js'
import { toName } from './usage.js'
import { appendToList, appendToMap, applyEdits, type Edit, indentLines, replaceNode, writeFlow } from './yaml-edits.js'

const NEW_FILE = `# yaml-language-server: $schema=node_modules/unplugin-x-cli/schemas/cli-spec.schema.json
# Delete what an agent should not use, and give "read_only: true" to each tool that changes nothing.
tools:
`
const RECORDS = `
# What x import-cli has read. By this list it keeps your deletions, and x doctor finds lost flags.
imported:
`

interface Entry {
  node: YAMLMap
  value: Record<string, unknown>
}

export interface Merged {
  text: string
  /** What changed, and what the owner should look at. */
  notes: string[]
}

export function mergeDrafts(file: string, original: string, command: string, drafts: Draft[]): Merged {
  const { text, root, tools, records } = openSpec(file, original)
  const names = new Set(tools.map(({ value }) => String(value.name)))
  const edits: Edit[] = []
  const notes: string[] = []
  const added = { tools: [] as string[], imported: [] as string[] }
  for (const draft of drafts) {
    const { subcommand, help } = draft
    const line = [command, ...subcommand].join(' ')
    const flags = draft.args.flatMap(({ argument }) => argument.flag ?? [])
    const runsIt = ({ value }: Entry): boolean => runsCommand(value, { command, subcommand })
    const record = records.find(runsIt)
    if (!record) {
      added.tools.push(...(names.size > 0 ? [''] : []), ...writeTool(command, draft, names))
      added.imported.push(`- ${writeFlow({ command, subcommand, help, flags })}`)
      notes.push(`${line}: ${countArguments(draft.args)}`)
      continue
    }
    const seen = [record.value.flags ?? []].flat().map(String)
    const own = tools.filter(runsIt)
    const used = own.flatMap(({ value }) => listUsedFlags(value))
    const lost = seen.filter((flag) => used.includes(flag) && !draft.spellings.includes(flag))
    if (lost.length > 0) notes.push(`${line}: the help no longer has ${lost.join(', ')}`)
    const unseen = flags.filter((flag) => !seen.includes(flag))
    if (unseen.length === 0) continue
    edits.push(replaceNode(text, record.node, writeFlow({ ...record.value, help, flags: [...seen, ...unseen] })))
    const args = draft.args.filter(({ argument: { flag = '' } }) => unseen.includes(flag) && !used.includes(flag))
    if (!own[0] || args.length === 0) continue
    edits.push(...addArguments(text, own[0], args, own.length > 1))
    notes.push(`${line}: new in the help: ${args.map(({ argument }) => argument.flag).join(', ')}`)
  }
  for (const [key, lines] of Object.entries(added).filter(([, lines]) => lines.length > 0)) {
    const appended = appendToList(text, root, key, lines)
    if (!appended) throw refuse(file, `"${key}" must be a list with a "- " before each item.`)
    edits.push(...appended)
  }
  if (edits.length === 0) return { text: original, notes }
  const merged = applyEdits(text, edits)
  if (parseDocument(merged).errors.length > 0) throw refuse(file, 'lines cannot be added to YAML in this style.')
  return { text: merged, notes }
}

const refuse = (file: string, reason: string): InputError => new InputError(`${file}: ${reason} Nothing was changed.`)

/** Its text ends in a line break, and has the key `imported`. */
function openSpec(file: string, original: string): { text: string; root: YAMLMap; tools: Entry[]; records: Entry[] } {
  const text = original.trim() ? original : NEW_FILE
  const append = (more: string): string => applyEdits(text, [{ start: text.length, end: text.length, text: more }])
  const document = parseDocument(text, { merge: true })
  const root = document.contents
  if (document.errors[0]) throw refuse(file, `${document.errors[0].message.split(':\n')[0]}.`)
  if (!isMap(root) || root.flow || !root.has('tools')) throw refuse(file, 'it has no line "tools:", as a CliSpec has.')
  if (!text.endsWith('\n')) return openSpec(file, append('\n'))
  if (!root.has('imported')) return openSpec(file, append(RECORDS))
  const listEntries = (key: string): Entry[] => {
    const list: unknown = root.get(key)
    return isSeq(list) ? list.items.filter(isMap).map((node) => ({ node, value: node.toJS(document) })) : []
  }
  return { text, root, tools: listEntries('tools'), records: listEntries('imported') }
}

function countArguments(args: DraftArgument[]): string {
  const omitted = args.filter(({ omission }) => omission).length
  return `${count(args.length - omitted, 'argument')}${omitted > 0 ? `, and ${omitted} left out` : ''}`
}

function writeTool(
  command: string,
  { subcommand, description, hasDoubleDash, args }: Draft,
  names: Set<string>,
): string[] {
  const program = command.replace(/^.*[/\\]|\.\w+$/g, '')
  const name = claimName(toName([program, ...subcommand].join(' ')), names)
  const keys = { description, command, subcommand: subcommand.length > 0 && subcommand, double_dash: hasDoubleDash }
  // Inside a list, a value is quoted wherever it could be read as more than text.
  const lines = Object.entries(keys).flatMap(([key, value]) =>
    value ? `${key}: ${writeFlow([value]).slice(2, -2)}` : [],
  )
  if (args.length > 0) lines.push('args:', ...indentLines(writeArguments(args, new Set()), 2))
  return [`- name: ${writeFlow(name)}`, ...indentLines(lines, 2)]
}

function writeArguments(args: DraftArgument[], names: Set<string>): string[] {
  return args.flatMap(({ argument, omission }) => {
    const line = `- ${writeFlow({ ...argument, name: claimName(argument.name, names) })}`
    return omission ? [`# ${omission}:`, `# ${line}`] : line
  })
}

/** A new flag could undo what made a tool read-only or narrow, so such a tool gets it as a comment. */
function addArguments(text: string, { node, value }: Entry, args: DraftArgument[], isSplit: boolean): Edit[] {
  const write = (list: DraftArgument[]): string[] =>
    writeArguments(list, new Set([value.args].flat().map((arg) => (arg as { name: string } | undefined)?.name ?? '')))
  const comments = write(args.map((each) => ({ ...each, omission: each.omission ?? 'It is new in the help' })))
  const isNarrowed = isSplit || value.read_only || value.argv || node.anchor
  const isInherited = value.args && !node.has('args')
  const appended = isInherited ? undefined : appendToList(text, node, 'args', isNarrowed ? comments : write(args))
  return appended ?? [appendToMap(text, node, comments)]
}
