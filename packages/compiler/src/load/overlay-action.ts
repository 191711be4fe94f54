// One action of an OpenAPI Overlay, applied in place.
import { isRecord, messageOf, own, setOwn } from '@x-cli/util'
import type { JSONPathEnvironment } from 'json-p3'
import { formatPointer } from './pointer.js'

type Keys = (string | number)[]
type Container = Record<string, unknown>

export interface Action {
  $ref?: unknown
  target?: unknown
  update?: unknown
  copy?: unknown
  remove?: unknown
}

/** An action that cannot be applied, with the field to blame. */
export class ActionError extends Error {
  readonly field: keyof Action

  constructor(field: keyof Action, message: string) {
    super(message)
    this.field = field
  }
}

/** Called with each object that an update is about to be merged into. */
export type BeforeMerge = (value: Container, incoming: Container, keys: Keys) => void

interface Match {
  keys: Keys
  value: unknown
}

/** Gives the number of values that the target selected. Throws an ActionError. */
export function applyAction(
  data: unknown,
  action: Action,
  jsonpath: JSONPathEnvironment,
  beforeMerge?: BeforeMerge,
): number {
  const targets = select(data, action, 'target', jsonpath)
  if (isRemoval(action)) remove(data, targets)
  else if (action.copy === undefined) update(data, targets, action.update, 'update', beforeMerge)
  else if (action.update === undefined) update(data, targets, copied(data, action, jsonpath), 'copy', beforeMerge)
  else throw new ActionError('copy', 'An action cannot have both "update" and "copy".')
  return targets.length
}

/** Quotes, or YAML 1.1's `yes`, must not leave in the document what its owner meant to hide. */
function isRemoval({ remove }: Action): boolean {
  if (/^(true|yes|on)$/i.test(String(remove))) return true
  if (/^(false|no|off)$/i.test(String(remove ?? false))) return false
  throw new ActionError('remove', '"remove" must be true or false.')
}

function select(data: unknown, action: Action, field: 'target' | 'copy', jsonpath: JSONPathEnvironment): Match[] {
  const expression = action[field]
  if (typeof expression !== 'string') throw new ActionError(field, `"${field}" must be a JSONPath expression.`)
  const matches = new Map<string, Match>()
  try {
    for (const { location: keys, value } of jsonpath.lazyQuery(expression, data as never)) {
      matches.set(formatPointer(keys), { keys, value })
    }
  } catch (error) {
    throw new ActionError(field, `Invalid JSONPath expression: ${messageOf(error)}`)
  }
  return [...matches.values()]
}

const holderOf = (data: unknown, keys: Keys): Container =>
  keys.slice(0, -1).reduce((holder, key) => holder[key] as Container, data as Container)

function copied(data: unknown, action: Action, jsonpath: JSONPathEnvironment): unknown {
  const sources = select(data, action, 'copy', jsonpath)
  if (sources.length !== 1) throw new ActionError('copy', `"copy" must select one value, not ${sources.length}.`)
  return structuredClone(sources[0]?.value)
}

function remove(data: unknown, targets: Match[]): void {
  if (targets.some(({ keys }) => keys.length === 0)) throw new ActionError('target', 'The root cannot be removed.')
  const members = targets.map(({ keys }) => ({ holder: holderOf(data, keys), key: keys.at(-1) as string | number }))
  // Later items first, so that no removal shifts the next.
  const indexOf = ({ key }: { key: string | number }): number => (typeof key === 'number' ? key : -1)
  for (const { holder, key } of members.sort((one, other) => indexOf(other) - indexOf(one))) {
    if (Array.isArray(holder)) holder.splice(Number(key), 1)
    else delete holder[key]
  }
}

const kindOf = (value: unknown): string =>
  Array.isArray(value) ? 'a list' : isRecord(value) ? 'an object' : 'a scalar'

function update(
  data: unknown,
  targets: Match[],
  change: unknown,
  field: 'update' | 'copy',
  beforeMerge?: BeforeMerge,
): void {
  if (change === undefined) return
  if (new Set(targets.map(({ value }) => kindOf(value))).size > 1) {
    throw new ActionError('target', 'A target must select only objects, only lists, or only scalars.')
  }
  const merge = (value: unknown, incoming: unknown, keys: Keys): void => {
    if (value !== undefined && kindOf(value) !== kindOf(incoming)) {
      throw new ActionError(field, `Cannot apply ${kindOf(incoming)} to ${kindOf(value)} at ${formatPointer(keys)}.`)
    }
    if (isRecord(value)) beforeMerge?.(value, incoming as Container, keys)
    if (Array.isArray(value)) value.push(...structuredClone(incoming as unknown[]))
    else if (!isRecord(value)) setOwn(holderOf(data, keys), String(keys.at(-1)), structuredClone(incoming))
    else for (const [key, inner] of Object.entries(incoming as Container)) merge(own(value, key), inner, [...keys, key])
  }
  for (const { keys, value } of targets) merge(value, Array.isArray(value) ? [change].flat() : change, keys)
}
