import fs from 'node:fs'
import path from 'node:path'
import { ifPossible } from '@x-cli/util'
import { pathKey } from '../output/file-names.js'
import { type Inputs, statOf } from './snapshot.js'

/** Long enough to join an editor's truncate and write, or its write and rename. */
const QUIET_MS = 20
/** A source that never rests must not put the run off for ever. */
const MAX_WAIT_MS = 500

export interface Watcher {
  /** Replaces what is watched. */
  follow(inputs: Inputs): void
  close(): void
}

/**
 * Calls `onChange` once for each burst of changes. It watches folders, never files, since a file's watch is lost when
 * an editor saves by rename.
 */
export function createWatcher(onChange: () => void, onError: (error: Error) => void, persistent = true): Watcher {
  const watches = new Map<string, { identity: string; handle: fs.FSWatcher }>()
  let interest: Interest = { paths: new Set(), globbed: new Set(), folders: new Set() }
  let timer: NodeJS.Timeout | undefined
  let burstStart = 0

  function schedule(): void {
    if (!timer) burstStart = Date.now()
    else if (Date.now() - burstStart > MAX_WAIT_MS) return
    clearTimeout(timer)
    timer = setTimeout(() => {
      timer = undefined
      onChange()
    }, QUIET_MS)
  }

  function open(folder: string, identity: string): void {
    try {
      const handle = fs.watch(folder, { persistent }, (_event, name) => {
        if (!name || interest.globbed.has(folder) || interest.paths.has(pathKey(path.join(folder, name)))) schedule()
        else if (pathKey(name) === pathKey(path.basename(folder))) schedule()
      })
      watches.set(folder, { identity, handle: handle.on('error', schedule) })
      // A change between the last look and now raised no event.
      schedule()
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'ENOENT') schedule()
      else onError(error as Error)
    }
  }

  function keepOnly(wanted: Map<string, string>): void {
    for (const [folder, { identity, handle }] of watches) {
      if (wanted.get(folder) === identity) continue
      handle.close()
      watches.delete(folder)
    }
  }

  return {
    follow(inputs) {
      const known = interest.paths
      interest = interestIn(inputs)
      const wanted = new Map([...interest.folders].map((folder) => [folder, identityOf(folder)]))
      keepOnly(wanted)
      for (const [folder, identity] of wanted) if (!watches.has(folder)) open(folder, identity)
      if ([...interest.paths].some((input) => !known.has(input))) schedule()
    },
    close() {
      clearTimeout(timer)
      keepOnly(new Map())
    },
  }
}

interface Interest {
  /** Entries whose events count, by `pathKey`: an event has the disk's spelling, and an option the user's. */
  paths: Set<string>
  /** Folders in which every event counts. */
  globbed: Set<string>
  /** The folders to watch, all of which exist. */
  folders: Set<string>
}

function interestIn({ files, directories }: Inputs): Interest {
  const globbed = new Set(directories.filter((directory) => statOf(directory)?.isDirectory()))
  const interest = { paths: new Set<string>(), globbed, folders: new Set(globbed) }
  const add = (entry: string): void => {
    const folder = path.dirname(entry)
    interest.paths.add(pathKey(entry))
    if (interest.folders.has(folder) || folder === entry) return
    if (statOf(folder)?.isDirectory()) interest.folders.add(folder)
    else add(folder)
  }
  for (const entry of [...files, ...directories, ...files.flatMap(linkTarget)]) add(entry)
  return interest
}

const linkTarget = (file: string): string | string[] =>
  ifPossible(() => (fs.lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink() ? fs.realpathSync(file) : [])) ?? []

/** A folder that was deleted and made again needs a new watch. */
function identityOf(folder: string): string {
  const stats = statOf(folder)
  return `${stats?.ino}:${stats?.birthtimeMs}`
}
