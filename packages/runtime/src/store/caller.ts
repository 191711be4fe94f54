// Who a plan, a run or a count of writes belongs to. Where two calls may come from two people, they get two keys.
import { apisOf, everyTool, fillVariables, type Ir, isReadOnly } from '@x-cli/ir'
import { memoize, sha256Hex } from '@x-cli/util'
import type { PipelineOptions } from '../core/options.js'
import type { CallContext } from '../core/types.js'
import { readVariable } from '../core/variables.js'

const UNKNOWN = Symbol('unknown credential')

/** The part of a pipeline that tells callers apart. */
export interface CallerScope {
  ir: Ir
  options: PipelineOptions
  backends: { addresses(): string[] }
}

/** A digest of the caller, the skill and the backend, for use as a segment of a store's key. */
export async function identifyCaller(scope: CallerScope, context: CallContext): Promise<string> {
  const named = await nameCaller(scope, context)
  if (named) return digest(scope, context, named)
  const found = await findCredentials(scope, context)
  // The library's `context` may be all that tells two users apart. Without it and a credential, nothing does.
  return digest(scope, context, [found, context.context ?? (found.includes(UNKNOWN) && crypto.randomUUID())])
}

/** The same for limits. It leaves out the library's `context`, since a request id in it would lift every limit. */
export async function identifyPayer(scope: CallerScope, context: CallContext): Promise<string> {
  return digest(scope, context, (await nameCaller(scope, context)) ?? [await findCredentials(scope, context)])
}

function digest({ ir, options, backends }: CallerScope, context: CallContext, who: unknown): Promise<string> {
  const fixed = listFixedVariables(ir).map((name) => [name, readVariable(name, context, options.env)])
  const backend = [backends.addresses(), options.mock === true, options.account]
  return sha256Hex(JSON.stringify(toData([ir.name, backend, who, fixed])))
}

/** What the owner's function, a verified token or the caller's own credential says. */
async function nameCaller({ options }: CallerScope, context: CallContext): Promise<object | undefined> {
  const { subject, claims, subjectToken, hostToken, credential, credentials, auth } = context
  const name = context.context !== undefined && (await options.caller?.(context.context))
  if (name) return { name }
  if (subject) return { issuer: claims?.iss, subject }
  const secrets = { subjectToken, hostToken, credential, credentials, auth }
  // An empty credential is that of everybody who sent none.
  const isGiven = Object.values({ ...secrets, credentials: Object.values(credentials ?? {}).join('') }).some(Boolean)
  return isGiven ? secrets : undefined
}

/** What the library's `auth` function gives for a write to each API, beside the system's user. */
async function findCredentials({ ir, options }: CallerScope, context: CallContext): Promise<unknown[]> {
  const { authOf, mock, platform } = options
  const found: unknown[] = [platform?.user?.(), context.credential, context.credentials]
  if (!authOf || mock) return found
  for (const [api, { endpoints }] of apisOf(ir)) {
    const tool = Object.values(endpoints).find((endpoint) => !isReadOnly(endpoint))
    if (!tool) continue
    try {
      found.push(await authOf({ id: tool.id, ...(api && { api }), arguments: {}, context: context.context }))
    } catch {
      // The function may need a real call's arguments.
      found.push(UNKNOWN)
    }
  }
  return found
}

const listFixedVariables = memoize((ir: Ir): string[] => {
  const names = new Set<string>()
  for (const { value } of everyTool(ir).flatMap((tool) => tool.rules?.fixed ?? [])) {
    fillVariables(value, (name) => names.add(name) && '')
  }
  return [...names].sort()
})

const tagObject = memoize((_: object): string => crypto.randomUUID())

/** Plain data counts by its content. JSON would hide what a Map or a Request holds, so such an object equals only itself. */
function toData(value: unknown, holders: unknown[] = []): unknown {
  if (Object(value) !== value) return [typeof value, String(value)]
  if (value instanceof Date) return ['date', value.getTime()]
  const isPlain = [Object.prototype, Array.prototype, null].includes(Object.getPrototypeOf(value))
  if (!isPlain || holders.includes(value)) return tagObject(value as object)
  return Object.entries(value as object)
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([key, inner]) => [key, toData(inner, [...holders, value])])
}
