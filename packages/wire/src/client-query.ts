// TanStack Query options of a generated client. They are plain objects, which every framework's adapter takes.
import type { ApiFacts, Connection } from './client.js'
import { stringifyJson } from './json.js'

type OperationFunction = (client: never, args: never, options: never) => Promise<unknown>
export type SuccessData<Result> = Extract<Result, { ok: true }> extends { data: infer Data } ? Data : never

export type OperationKey = readonly [
  api: string,
  method: string,
  call: { baseUrl: string; caller: string; args: object },
]

export type OperationQuery<Result> = {
  queryKey: OperationKey
  queryFn: (context: { signal: AbortSignal }) => Promise<SuccessData<Result>>
}

export type OperationMutation<Args, Result> = {
  mutationKey: OperationKey
  mutationFn: (args: Args) => Promise<SuccessData<Result>>
}

const SECRET_KEY = /token|secret|passw|pwd|auth(?!or(?!i[sz]))|api.?key|credential|session|signature|密码|令牌/i

/** FNV-1a. Its 32 bits tell values apart, and are too few to give a credential back. */
export function digestValue(value: unknown): string {
  const text = stringifyJson(value)
  let hash = 0x811c9dc5
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193)
  return `#${(hash >>> 0).toString(16)}`
}

const blobIds = /* @__PURE__ */ new WeakMap<Blob, string>()

/** TanStack Query hashes a key as JSON, which refuses a `bigint` and shows every file as `{}`. */
function toKeyValue(value: unknown, isSecret: (key: string) => boolean): unknown {
  if (typeof value === 'bigint' || value instanceof Number) return String(value)
  if (value instanceof Blob) {
    if (!blobIds.has(value)) blobIds.set(value, `#${Math.random()}`)
    return blobIds.get(value)
  }
  if (Array.isArray(value)) return value.map((item) => toKeyValue(item, isSecret))
  if (typeof value !== 'object' || value === null || value instanceof Date) return value
  const fields = Object.entries(value).filter(([, field]) => field !== undefined)
  return Object.fromEntries(
    fields.map(([key, field]) => [key, isSecret(key) ? digestValue(field) : toKeyValue(field, isSecret)]),
  )
}

/** Keys reach devtools, storage and pages rendered on a server, so they hold only digests of credentials and headers. */
export function createKey(
  api: ApiFacts,
  { baseUrl, auth, headers }: Connection<unknown>,
  [name, method, secrets = [], server]: [api: string, method: string, secrets?: string[], server?: string],
  args: object = {},
): OperationKey {
  const [address = '', query] = (baseUrl ?? server ?? api.baseUrl ?? '').replace(/\/\/[^/]*@/, '//').split('?')
  // A password may be short enough to guess from its digest, and the user's name tells callers apart.
  const caller = JSON.stringify([auth, headers, query], (key, value) => (key === 'password' ? undefined : value))
  const keyNames = Object.values(api.placements).map((placement) => placement.name)
  const isSecret = (key: string): boolean => SECRET_KEY.test(key) || secrets.includes(key) || keyNames.includes(key)
  return [name, method, { baseUrl: address, caller: digestValue(caller), args: toKeyValue(args, isSecret) as object }]
}

const callOrThrow = (call: OperationFunction, client: object, args: unknown, signal?: AbortSignal) =>
  call(client as never, args as never, { signal, throwOnError: true } as never) as Promise<{ data: never }>

export const createQuery = <Result>(
  queryKey: OperationKey,
  call: OperationFunction,
  client: object,
  args: unknown,
): OperationQuery<Result> => ({
  queryKey,
  // TanStack Query takes `undefined` for a mistake.
  queryFn: async ({ signal }) => (await callOrThrow(call, client, args, signal)).data ?? (null as never),
})

export const createMutation = <Args, Result>(
  mutationKey: OperationKey,
  call: OperationFunction,
  client: object,
): OperationMutation<Args, Result> => ({
  mutationKey,
  mutationFn: async (args) => (await callOrThrow(call, client, args)).data,
})
