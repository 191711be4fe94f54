import { spawnSync } from 'node:child_process'
import fs from 'node:fs'

/** Elsewhere than on Windows, a command leads a process group of its own, which one signal reaches. */
export const USES_GROUPS = process.platform !== 'win32'

/** A command and all that it started. */
export class ProcessTree {
  readonly #root: number
  readonly #members = new Set<number>()

  constructor(root: number) {
    this.#root = root
  }

  signal(name: 'SIGTERM' | 'SIGKILL'): void {
    if (!USES_GROUPS) {
      spawnSync('taskkill', ['/pid', String(this.#root), '/t', '/f'], { stdio: 'ignore', windowsHide: true })
      return
    }
    // Those that left the group are found through their parents, so look before any parent ends.
    this.#members.add(this.#root)
    for (const member of this.#members) for (const child of childrenOf(member)) this.#members.add(child)
    for (const target of [-this.#root, ...this.#members]) {
      try {
        process.kill(target, name)
      } catch {
        // It has ended already.
      }
    }
  }
}

/** Only Linux tells. */
function childrenOf(pid: number): number[] {
  try {
    return fs
      .readdirSync(`/proc/${pid}/task`)
      .flatMap((thread) => fs.readFileSync(`/proc/${pid}/task/${thread}/children`, 'utf8').match(/\d+/g) ?? [])
      .map(Number)
  } catch {
    return []
  }
}
