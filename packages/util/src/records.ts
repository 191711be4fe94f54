/** A decimal that is longer than a double is a `Number` object, and has no fields. */
export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof Number)
}

/** Looks up a key that came from outside, so that `constructor` finds nothing. */
export function own<Value>(record: Readonly<Record<string, Value>> | null | undefined, key: string): Value | undefined {
  return record && Object.hasOwn(record, key) ? record[key] : undefined
}

/** Sets a key that came from outside, so that `__proto__` is a key like any other. */
export function setOwn<Value>(record: Record<string, Value>, key: string, value: Value): void {
  if (key !== '__proto__') record[key] = value
  else Object.defineProperty(record, key, { value, enumerable: true, writable: true, configurable: true })
}

export function mapValues<From, To>(
  record: Readonly<Record<string, From>>,
  change: (value: From, key: string) => To,
): Record<string, To> {
  const changed: Record<string, To> = {}
  for (const key of Object.keys(record)) setOwn(changed, key, change(record[key] as From, key))
  return changed
}

export function omit<Value>(record: Readonly<Record<string, Value>>, ...keys: string[]): Record<string, Value>
export function omit(record: object, ...keys: string[]): Record<string, unknown>
export function omit(record: object, ...keys: string[]): Record<string, unknown> {
  return Object.fromEntries(Object.entries(record).filter(([key]) => !keys.includes(key)))
}

/**
 * `{ ...base, ...more }` for every call and every tool. V8 gives a spread copy that gains a field a hidden class of its
 * own, which is slow to make, and makes each later read of it slow.
 * The keys must be our own, since `__proto__` would set the prototype.
 */
export const extend = <Base extends object, More extends object>(
  base: Base,
  more: More,
): Omit<Base, keyof More> & More => Object.assign({}, base, more)
