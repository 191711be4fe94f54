// The records that a script wrote, so that its caller can go on from there after a failure.

import { findOperation, findRole, type Ir, type Role, shortNameOf, type Tool } from '@x-cli/ir'
import { isRecord, valueAt } from '@x-cli/util'
import type { ParsedCall } from '../../core/types.js'
import { shorten } from '../../reply/shrink.js'
import { byOwnNames } from '../../validate/kinds.js'

/** The values that pick one record, by name: those of its parents first, and its own id last. */
type RecordKey = [name: string, value: string][]

const MAX_ID_LENGTH = 80
/** For the ids of one tool. */
const MAX_LIST_LENGTH = 500

export class WriteLog {
  readonly #ir: Ir
  readonly #keys = new Map<string, RecordKey[]>()
  /** A search by POST counts as a write until its owner says otherwise, but to repeat it does no harm. */
  readonly #presumedReads = new Set<string>()

  constructor(ir: Ir) {
    this.#ir = ir
  }

  get isEmpty(): boolean {
    return this.#keys.size === 0
  }

  add({ tool, input }: ParsedCall<Tool>, reply?: unknown): void {
    const name = shortNameOf(this.#ir, tool)
    if (tool.effect === 'read') this.#presumedReads.add(name)
    const role = findRole(this.#ir, tool)
    // The script's own arguments hold no value that a rule fixes.
    const args = 'arguments' in input ? byOwnNames(tool, input.arguments) : undefined
    const keys = this.#keys.get(name) ?? []
    keys.push(role ? readKey(this.#ir, role, args, reply) : [])
    this.#keys.set(name, keys)
  }

  count(): Record<string, number> {
    return Object.fromEntries([...this.#keys].map(([name, keys]) => [name, keys.length]))
  }

  /** A sentence that begins with `lead`, or nothing. */
  describe(lead: string): string {
    const written = [...this.#keys].filter(([name]) => !this.#presumedReads.has(name))
    const tools = written.map(([name, keys]) => `${name} ×${keys.length}${listKeys(keys)}`)
    return tools.length === 0 ? '' : `${lead}: ${tools.join(', ')}.`
  }
}

function readKey(ir: Ir, role: Role, args: unknown, reply: unknown): RecordKey {
  const paths = role.endpoint.params.filter(({ location }) => location === 'path').map(({ arg }) => [arg])
  const { id_arg } = role
  const given = id_arg ? [...paths.filter(([arg]) => arg !== id_arg[0]), id_arg] : paths
  const values = given.map((keys): [string, unknown] => [keys.at(-1) as string, valueAt(args, keys)])
  if (role.action === 'create') {
    const field = role.id_field ?? findOperation(ir, role.resource, 'read')?.id_field ?? 'id'
    values.push([field, valueAt(reply, [...(role.wrapper ?? []), field])])
  }
  const isId = (value: unknown): boolean =>
    Array.isArray(value) ? value.every(isId) : value != null && !isRecord(value)
  return values.filter(([, value]) => isId(value)).map(([name, value]) => [name, shorten(String(value), MAX_ID_LENGTH)])
}

/** A parent that all the records share is left out. */
function listKeys(keys: RecordKey[]): string {
  const [first = []] = keys
  const differs = (at: number): boolean => keys.some((key) => key[at]?.[1] !== first[at]?.[1])
  const shown = first.map((_, at) => at).filter((at) => at === first.length - 1 || differs(at))
  if (shown.length === 0) return ''
  const ids = [...new Set(keys.map((key) => shown.map((at) => key[at]?.[1] ?? '?').join('/')))]
  const fits = (list: string[]): boolean => list.join(', ').length <= MAX_LIST_LENGTH
  const list = [ids, toRanges(ids)].find(fits) ?? keepEnds(ids)
  return ` (${shown.map((at) => first[at]?.[0]).join('/')}: ${list.join(', ')})`
}

/** `1 to 500`, where every id is an integer. */
function toRanges(ids: string[]): string[] {
  if (!ids.every((id) => /^(0|[1-9]\d{0,14})$/.test(id))) return ids
  const numbers = ids.map(Number).sort((a, b) => a - b)
  const starts = numbers.filter((number, at) => numbers[at - 1] !== number - 1)
  const ends = numbers.filter((number, at) => numbers[at + 1] !== number + 1)
  return starts.map((start, at) => (start === ends[at] ? `${start}` : `${start} to ${ends[at]}`))
}

/** The first and the last that were written. */
function keepEnds(ids: string[]): string[] {
  const width = Math.max(...ids.map((id) => id.length + 2))
  const each = Math.max(1, Math.floor(MAX_LIST_LENGTH / width / 2))
  if (ids.length <= 2 * each) return ids
  return [...ids.slice(0, each), `… ${ids.length - 2 * each} more …`, ...ids.slice(-each)]
}
