import fs from 'node:fs'
import path from 'node:path'
import { IR_PATH } from '@x-cli/ir'
import type { CatalogueOptions, ServedSkill } from '@x-cli/runtime'
import { createBackend, createCatalogue } from '@x-cli/runtime'
import { messageOf } from '@x-cli/util'
import { readIr } from './ir-file.js'

// Polling the path, unlike watching the file, survives a build that removes the folder and makes it again.
const POLL_MS = 50

/** Opens a skill folder. With `watch`, a new IR replaces the catalogue; calls in flight end on the old one. */
export async function openSkill(
  dir: string,
  options: CatalogueOptions & { watch?: boolean } = {},
): Promise<ServedSkill> {
  const irFile = path.resolve(dir, IR_PATH)
  let loaded = stampOf(irFile)
  const firstIr = await readIr(dir)
  const backend = await createBackend(firstIr, { skillDir: dir, ...options })
  let catalogue = createCatalogue(firstIr, options, backend)
  const listeners = new Set<() => void>()

  async function reloadIfChanged(): Promise<void> {
    const stamp = stampOf(irFile)
    if (stamp === undefined || stamp === loaded) return
    loaded = stamp
    const ir = await readIr(dir)
    backend.update(ir)
    catalogue = createCatalogue(ir, options, backend)
    for (const listener of listeners) listener()
  }

  const poll = (): Promise<void> =>
    reloadIfChanged().catch((error) => console.error(`x-cli-serve: keeping the previous tools. ${messageOf(error)}`))
  const timer = options.watch ? setInterval(poll, POLL_MS).unref() : undefined

  return {
    dir,
    get catalogue() {
      return catalogue
    },
    onChange(listener) {
      listeners.add(listener)
      return () => listeners.delete(listener)
    },
    async close() {
      clearInterval(timer)
      await backend.close()
    },
  }
}

/** Differs whenever the file was rewritten; undefined while it cannot be seen. */
function stampOf(file: string): string | undefined {
  try {
    const { ino, size, mtimeMs } = fs.statSync(file)
    return `${ino} ${size} ${mtimeMs}`
  } catch {
    return undefined
  }
}
