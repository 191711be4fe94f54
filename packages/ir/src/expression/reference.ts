import { didYouMean, splitPointer } from '@x-cli/util'

/** Names a value that is known only at run time, such as `$steps.adopt.response.body.id`. */
export interface Reference {
  /** As written. */
  text: string
  /** The keys that lead to the value in a `Scope`. */
  path: string[]
  /** Written with a final `?`: the value may be absent. */
  optional?: true
}

/** What references can reach. Header names are in lower case. */
export interface Scope {
  input?: Record<string, unknown>
  steps?: Record<string, unknown>
  item?: unknown
  key?: string | number
  secret?: Record<string, string | undefined>
  record?: unknown
  index?: number
  method?: string
  request?: {
    path?: unknown
    query?: unknown
    headers?: unknown
    cookies?: unknown
    variables?: unknown
    body?: unknown
  }
  response?: { status?: number; headers?: Record<string, string>; body?: unknown }
  output?: unknown
  outputs?: unknown
  stdout?: unknown
  stderr?: unknown
  exit_code?: number
}

/** A fault in a reference, a template or a condition. */
export class ExpressionError extends Error {
  /** The offset of the fault in the text that was parsed. */
  readonly position: number

  constructor(message: string, position = 0) {
    super(message)
    this.position = position
  }
}

export const MAX_EXPRESSION_LENGTH = 4096

export const EVERY_ITEM = '*'

const ROOTS = [
  ...['input', 'steps', 'item', 'index', 'record'],
  ...['method', 'request', 'response', 'output', 'outputs', 'stdout', 'stderr', 'exit_code'],
]
/** Arazzo's and OpenAPI's spellings. */
const ROOT_ALIASES = new Map([
  ['inputs', ['input']],
  ['statusCode', ['response', 'status']],
])
const MESSAGE_PARTS = {
  request: ['path', 'query', 'headers', 'cookies', 'variables', 'body'],
  response: ['status', 'headers', 'body'],
}
const SEGMENT = /\.((?:(?!\[[\d'"]|\[\*\]|#\/|#$)[^.])+)|\[(\d+|\*)\]|\['([^']*)'\]|\["([^"]*)"\]/y

/** Reads `$root`, then any of `.key`, `[0]` and `['key']`, then perhaps `#/json/pointer`, then perhaps `?`. */
export function parseReference(text: string, ownRoots: readonly string[] = []): Reference {
  if (text.length > MAX_EXPRESSION_LENGTH) {
    throw new ExpressionError(`A reference may have at most ${MAX_EXPRESSION_LENGTH} characters.`)
  }
  const optional = text.endsWith('?')
  const source = optional ? text.slice(0, -1) : text
  const root = /^\$(\w*)/.exec(source)?.[1]
  if (root === undefined) throw new ExpressionError(`A reference begins with "$", and ${text} does not.`)
  const path = [
    ...(ownRoots.includes(root) && !ROOT_ALIASES.has(root) ? [root] : rootPath(root)),
    ...readSegments(source, root.length + 1),
  ]
  normaliseMessagePart(path, text)
  return { text, path, ...(optional && { optional }) }
}

function rootPath(root: string): string[] {
  if (ROOTS.includes(root)) return [root]
  const alias = ROOT_ALIASES.get(root)
  if (alias) return alias
  const known = [...ROOTS, ...ROOT_ALIASES.keys()].map((name) => `$${name}`)
  throw new ExpressionError(`The reference $${root} is not supported.${didYouMean(`$${root}`, known)}`)
}

function readSegments(source: string, start: number): string[] {
  const segments: string[] = []
  let position = start
  while (position < source.length) {
    if (source[position] === '#') return [...segments, ...parsePointer(source.slice(position + 1), position)]
    SEGMENT.lastIndex = position
    const match = SEGMENT.exec(source)
    if (!match)
      throw new ExpressionError(`Expected .name, [0] or #/pointer after ${source.slice(0, position)}.`, position)
    segments.push(match[1] ?? match[2] ?? match[3] ?? match[4] ?? '')
    position = SEGMENT.lastIndex
  }
  return segments
}

export function parsePointer(pointer: string, position = 0): string[] {
  if (pointer !== '' && !pointer.startsWith('/')) {
    throw new ExpressionError(`A JSON Pointer begins with "/", and "${pointer}" does not.`, position)
  }
  return splitPointer(pointer)
}

/** Checks what follows `request` or `response`, and gives headers one spelling. */
function normaliseMessagePart(path: string[], text: string): void {
  const at = path[0] === 'steps' ? 2 : 0
  const message = path[at]
  const part = path[at + 1] === 'header' ? 'headers' : path[at + 1]
  if ((message !== 'request' && message !== 'response') || part === undefined) return
  const parts = MESSAGE_PARTS[message]
  if (!parts.includes(part)) {
    throw new ExpressionError(
      `In ${text}: a ${message} has ${parts.join(', ')}, but no "${part}".${didYouMean(part, parts)}`,
    )
  }
  path[at + 1] = part
  const name = path[at + 2]
  if (part === 'headers' && name !== undefined) path[at + 2] = name.toLowerCase()
}

/** The value, or `undefined` where the path leads nowhere. A list also has a `length`, and `*` for all its items. */
export const resolveReference = ({ path, optional }: Reference, scope: Scope): unknown => follow(scope, path, optional)

function follow(start: unknown, path: string[], optional: boolean | undefined): unknown {
  let value = start
  for (const [index, key] of path.entries()) {
    if (key === EVERY_ITEM && Array.isArray(value)) return followEach(value, path.slice(index + 1), optional)
    if (typeof value !== 'object' || value === null || !Object.hasOwn(value, key)) return undefined
    value = (value as Record<string, unknown>)[key]
  }
  return value
}

/** An item that lacks the value spoils the list, unless the reference is optional. */
function followEach(items: unknown[], path: string[], optional: boolean | undefined): unknown[] | undefined {
  const found = items.map((item) => follow(item, path, optional)).filter((value) => value !== undefined)
  return optional || found.length === items.length ? found : undefined
}
