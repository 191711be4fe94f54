import path from 'node:path'
import { CallError } from '@x-cli/ir'
import { type Store, storeFailure } from '@x-cli/runtime'
import { messageOf } from '@x-cli/util'
import { stateFolder } from '../files/state-folder.js'

/** The folder that holds the entries. Its name has the version of their format. */
export const locateStore = (dir = stateFolder()): string => path.resolve(dir, 'store-v1')

/** Opens the store in a folder. Nothing is loaded or made until a call needs it. */
export function openStore(location?: string): Store {
  const folder = locateStore(location)
  return onFirstUse(async () => (await import('./folder.js')).openFolderStore(folder))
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
