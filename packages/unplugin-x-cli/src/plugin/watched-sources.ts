import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import type { Host } from './host.js'

const listFiles = new WeakMap<Host, string>()

/**
 * What a bundler must watch for a module that is made from the sources. Not all can watch a glob's folder for a module,
 * so a file that lists the sources stands for those yet to come.
 */
export function watchedSources(host: Host): string[] {
  const { files, directories } = host.session.state.inputs
  if (directories.length === 0) return files
  if (!listFiles.has(host)) listFiles.set(host, keepList(host))
  return [...files, listFiles.get(host) as string]
}

function keepList(host: Host): string {
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'x-cli-')))
  const file = path.join(folder, 'sources.txt')
  let written: string | undefined
  const write = (): void => {
    const list = host.session.state.inputs.files.join('\n')
    if (list !== written) fs.writeFileSync(file, list)
    written = list
  }
  write()
  // webpack builds again for a file that is younger than its compilation.
  fs.utimesSync(file, 1, 1)
  const unsubscribe = host.session.subscribe(write)
  host.onClose(async () => {
    unsubscribe()
    listFiles.delete(host)
    fs.rmSync(folder, { recursive: true, force: true })
  })
  return file
}
