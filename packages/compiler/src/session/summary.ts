import path from 'node:path'
import type { Ir } from '@x-cli/ir'
import { withCommas } from '@x-cli/util'
import { readClientSettings } from '../options.js'
import type { SkillState, State } from './session.js'

export const count = (number: number, noun: string): string => `${number} ${noun}${number === 1 ? '' : 's'}`

/** A path as a person in `root` would type it. */
export function shortPath(file: string, root: string): string {
  const relative = path.relative(root, file)
  return relative.startsWith('..') ? file : relative || '.'
}

/** What the summary says of a skill, wherever it is written. */
export interface SkillSummary {
  line: string
  notes: string[]
}

/** `listTokens` is what it costs a model to be shown every tool, if a format lists them. */
export const describeSkill = (ir: Ir, listTokens: number | undefined): SkillSummary => ({
  line: `${describeContents(ir)}; MCP tool mode: ${describeMode(ir, listTokens)}`,
  notes: noteOnPresumedReads(ir),
})

/** For a build that writes no skill, and so nothing that is served. */
export const describeClient = (ir: Ir): SkillSummary => ({ line: describeContents(ir), notes: [] })

/** A line for each skill: what it holds, how MCP lists it, and where it went. */
export function summarize({ skills, changes }: State, root: string): string[] {
  const lines = skills.map((skill) => {
    const places = placesOf(skill, root)
    const arrow = places.length > 0 ? ` -> ${places.join(', ')}` : ''
    return `${skill.name}: ${skill.summary.line}${arrow}`
  })
  return [...lines, ...skills.flatMap(({ summary }) => summary.notes), ...backupNotes(changes.backups, root)]
}

/** Beyond this many, one pattern is shorter than their names. */
const MAX_NAMED_READS = 12

/** Only the owner's word lets `--read-only` send a POST, so the rule is given ready to paste. */
function noteOnPresumedReads(ir: Ir): string[] {
  const presumed = Object.values(ir.endpoints).filter((endpoint) => endpoint.presumed)
  if (presumed.length === 0) return []
  const keys = presumed.map(({ id, api, operation_id }) =>
    operation_id ? [api ?? [], operation_id].flat().join('.') : id,
  )
  const rules = (keys.length > MAX_NAMED_READS ? ['effect:read'] : keys).map(
    (key) => `${JSON.stringify(key)}: { readOnly: true }`,
  )
  const lead = `${ir.name}: ${count(presumed.length, 'POST')} seem${presumed.length === 1 ? 's' : ''} only to read.`
  const check = keys.length > MAX_NAMED_READS ? ' ("x parse" marks each as "presumed")' : ''
  return [`${lead} If so${check}, let --read-only allow that: operations: { ${rules.join(', ')} }`]
}

export function backupNotes([first, ...others]: string[], root: string): string[] {
  if (!first) return []
  const rest = others.length > 0 ? `, and ${others.length} more beside it` : ''
  return [`Replaced output that had been changed. There is a copy at ${shortPath(first, root)}${rest}.`]
}

function describeMode(ir: Ir, listTokens: number | undefined): string {
  if (listTokens === undefined) return ir.tool_mode
  const cost = `about ${withCommas(listTokens)} tokens`
  return ir.tool_mode === 'all' ? `all (${cost})` : `search (all would be ${cost})`
}

function describeContents(ir: Ir): string {
  const counts = {
    operation: Object.keys(ir.endpoints).length + (ir.api_tools?.length ?? 0),
    'CLI tool': ir.cli_tools.length,
    workflow: ir.workflows.length,
  }
  const present = Object.entries(counts).filter(([, number]) => number > 0)
  return present.map(([noun, number]) => count(number, noun)).join(', ') || 'no tools'
}

function placesOf({ folders, options, name }: SkillState, root: string): string[] {
  const formats = Object.keys(folders)
  const [first] = Object.values(folders)
  const skillPlace = first && formats.length > 1 ? path.join(first, '../..', `{${formats}}`, name) : first
  const { dir } = readClientSettings(options)
  const clientPlace = dir && path.resolve(root, dir)
  return [skillPlace, clientPlace].flatMap((place) => (place ? [shortPath(place, root)] : []))
}
