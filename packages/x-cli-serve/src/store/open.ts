import { CallError } from '@x-cli/ir'
import { type Store, storeFailure } from '@x-cli/runtime'
import { InputError, messageOf } from '@x-cli/util'
import { locateStore } from './location.js'

/** Opens the store in a folder or in Redis. Nothing is loaded or made until a call needs it. Throws an InputError. */
export function openStore(location?: string): Store {
  const place = locateStore(location)
  return onFirstUse(async () =>
    typeof place === 'string'
      ? (await import('./folder.js')).openFolderStore(place)
      : (await import('./redis.js')).openRedisStore(place, (await loadRedisClient()).createClient),
  )
}

export async function loadRedisClient(): Promise<typeof import('./redis-client.js')> {
  try {
    return await import('./redis-client.js')
  } catch (error) {
    if (!(error as NodeJS.ErrnoException).code?.endsWith('MODULE_NOT_FOUND')) throw error
    throw new InputError(
      "A skill's own runtime has no Redis client. Install the package x-cli-serve and run x-cli-serve --skill DIR, or copy its dist/x-cli-redis.mjs beside x-cli-runtime.mjs.",
    )
  }
}

function onFirstUse(open: () => Promise<Store>): Store {
  let opened: Promise<Store> | undefined
  async function use<Result>(key: string, work: (store: Store) => Promise<Result>): Promise<Result> {
    // A key may hold an id that a caller sent, and becomes a path.
    if (!/^[\w-]{1,128}(\/[\w-]{1,128})*$/.test(key)) {
      throw new CallError('INVALID_ARGUMENTS', 'That is no id of a plan or a run.')
    }
    try {
      opened ??= open()
      return await work(await opened)
    } catch (error) {
      throw error instanceof CallError ? error : storeFailure(messageOf(error))
    }
  }
  return {
    read: (key) => use(key, (store) => store.read(key)),
    create: (key, line, lifetimeMs) => use(key, (store) => store.create(key, line, lifetimeMs)),
    append: (key, line) => use(key, (store) => store.append(key, line)),
    remove: (key) => use(key, (store) => store.remove(key)),
    list: (folder) => use(folder, (store) => store.list(folder)),
    count: (key, amount, lifetimeMs) => use(key, (store) => store.count(key, amount, lifetimeMs)),
    close: async () => (await opened?.catch(() => undefined))?.close(),
  }
}
