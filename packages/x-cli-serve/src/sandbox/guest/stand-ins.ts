// A held write's answer. It has only what was sent and an id, and tells the rehearsal of each use.

import type { RehearsalRequest } from '@x-cli/runtime'

export type Use = Extract<RehearsalRequest, { kind: 'standIn' }>['use']

/** `await` and JSON look for these on any object. */
const PROBES = ['then', 'toJSON']
const PLACEHOLDER = /^(new-|0{8}-0{4}-4000-8000-00)?2104\d{6}$/

let isWatching = true

/** To print or return a stand-in leads to no write, so the plan goes on. */
export function unwatched<Result>(work: () => Result): Result {
  const before = isWatching
  isWatching = false
  try {
    return work()
  } finally {
    isWatching = before
  }
}

/** Stands for a stand-in that has not come yet. Any look at it, but that of `await`, calls `onUse`. */
export function createGuess(onUse: () => void): object {
  const use = (): never => {
    onUse()
    throw new Error('The stand-in is not known yet.')
  }
  return new Proxy(
    {},
    { get: (_, key) => (key === 'then' ? undefined : use()), has: use, getOwnPropertyDescriptor: use, ownKeys: use },
  )
}

export function watchStandIn(value: unknown, report: (use: Use) => void): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value) || value instanceof Number) {
    report(PLACEHOLDER.test(String(value)) ? 'id' : 'field')
    return value
  }
  const note = (use: Use): void => void (isWatching && report(use))
  const missing = <Result>(result: Result): Result => {
    note('missing')
    return result
  }
  return new Proxy(value, {
    get(target, key) {
      if (Object.hasOwn(target, key))
        return isWatching ? watchStandIn(Reflect.get(target, key), report) : Reflect.get(target, key)
      return PROBES.includes(key as string) ? undefined : missing(undefined)
    },
    has: (target, key) => Object.hasOwn(target, key) || missing(false),
    getOwnPropertyDescriptor: (target, key) => Reflect.getOwnPropertyDescriptor(target, key) ?? missing(undefined),
    ownKeys: (target) => missing(Reflect.ownKeys(target)),
  })
}

/** A real failure has other details, so a script that looks at them may take another course. */
export function watchFailure(error: Error, details: Record<string, unknown>, report: (use: Use) => void): Error {
  for (const name of ['message', 'code', 'status', 'data']) {
    function get(): unknown {
      if (isWatching) report(name === 'message' ? 'message' : 'field')
      return details[name]
    }
    Object.defineProperty(error, name, { get, set: () => report('field'), enumerable: true })
  }
  return error
}

export const readFailure = (error: Error): Error & Record<string, unknown> =>
  unwatched(() => {
    const { name, message, stack, code, status, data } = error as Error & Record<string, unknown>
    return { name, message, stack, code, status, data }
  })
