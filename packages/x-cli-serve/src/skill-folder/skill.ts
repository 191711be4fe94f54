import fs from 'node:fs'
import path from 'node:path'
import { IR_PATH } from '@x-cli/ir'
import { serveIr, type UpdatableSkill } from '@x-cli/runtime'
import { ifPossible, messageOf } from '@x-cli/util'
import { type NodeOptions, resolveOptions } from '../platform/options.js'
import { readIr } from './ir-file.js'

// Polling the path, unlike watching the file, survives a build that removes the folder and makes it again.
const POLL_MS = 50

export type FolderSkill = UpdatableSkill & { readonly dir: string }

export interface FolderOptions extends NodeOptions {
  /** A new IR replaces the tools. */
  watch?: boolean
}

export async function openSkill(dir: string, options: FolderOptions = {}): Promise<FolderSkill> {
  const irFile = path.resolve(dir, IR_PATH)
  let loaded = stampOf(irFile)
  const skill = serveIr(await readIr(dir), await resolveOptions({ skillDir: dir, ...options }))
  await skill.check()

  async function reloadIfChanged(): Promise<void> {
    const stamp = stampOf(irFile)
    if (stamp === undefined || stamp === loaded) return
    loaded = stamp
    skill.update(await readIr(dir))
  }

  const poll = (): Promise<void> =>
    reloadIfChanged().catch((error) => console.error(`x-cli-serve: keeping the previous tools. ${messageOf(error)}`))
  const timer = options.watch ? setInterval(poll, POLL_MS).unref() : undefined

  const { close } = skill
  return Object.assign(skill, {
    dir,
    async close() {
      clearInterval(timer)
      await close()
    },
  })
}

/** Differs whenever the file was rewritten; undefined while it cannot be seen. */
function stampOf(file: string): string | undefined {
  const stats = ifPossible(() => fs.statSync(file))
  return stats && `${stats.ino} ${stats.size} ${stats.mtimeMs}`
}
