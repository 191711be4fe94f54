import { CallError } from '@x-cli/ir'
import { isEqual, isRecord, own, splitPointer } from '@x-cli/util'

const OPERATIONS = ['add', 'remove', 'replace', 'move', 'copy', 'test']

interface Operation {
  op: string
  path: string
  from?: string
  value?: unknown
}

export const isJsonPatch = (body: unknown): body is Operation[] =>
  Array.isArray(body) &&
  body.every((each) => isRecord(each) && OPERATIONS.includes(`${each.op}`) && typeof each.path === 'string')

const keysOf = (pointer = ''): string[] => splitPointer(`${pointer}`)

const childOf = (value: unknown, key: string): unknown =>
  typeof value === 'object' ? own(value as Record<string, unknown>, key) : undefined

/** RFC 6902, on a copy. A removed field stays as undefined, so that it is not made up again. */
export function patched(target: unknown, operations: Operation[]): unknown {
  return operations.reduce((whole, { op, path, from, value }) => {
    const read = (pointer?: string): unknown => keysOf(pointer).reduce(childOf, whole)
    if (op === 'test' && !isEqual(read(path), value))
      throw new CallError('INVALID_ARGUMENTS', `The patch's test of ${path} failed.`)
    if (op === 'test') return whole
    const rest = op === 'move' ? changed(whole, keysOf(from), 'remove', undefined) : whole
    return changed(
      rest,
      keysOf(path),
      op,
      op === 'move' || op === 'copy' ? read(from) : op === 'remove' ? undefined : value,
    )
  }, target)
}

function changed(target: unknown, [key, ...rest]: string[], op: string, value: unknown): unknown {
  if (key === undefined) return value
  const inner = changed(childOf(target, key), rest, op, value)
  if (!Array.isArray(target)) return { ...(isRecord(target) && target), [key]: inner }
  const at = key === '-' ? target.length : Number(key)
  if (rest.length > 0 || op === 'replace') return target.toSpliced(at, 1, inner)
  return op === 'remove' ? target.toSpliced(at, 1) : target.toSpliced(at, 0, inner)
}
