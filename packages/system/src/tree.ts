import { spawnSync } from 'node:child_process'
import fs from 'node:fs'
import { ifPossible } from '@x-cli/util'

/** Elsewhere than on Windows, a command leads a process group of its own, which one signal reaches. */
export const USES_GROUPS = process.platform !== 'win32'

/** Gives a function that signals a command and all that it started. */
export function createTreeKiller(root: number): (signal: 'SIGTERM' | 'SIGKILL') => void {
  if (!USES_GROUPS)
    return () => spawnSync('taskkill', ['/pid', String(root), '/t', '/f'], { stdio: 'ignore', windowsHide: true })
  const members = new Set([root])
  return (signal) => {
    // Those that left the group are found through their parents, so look before any parent ends.
    for (const member of members) for (const child of ifPossible(() => listChildren(member)) ?? []) members.add(child)
    // A process may have ended already.
    for (const target of [-root, ...members]) ifPossible(() => process.kill(target, signal))
  }
}

/** Throws on any system but Linux. */
const listChildren = (pid: number): number[] =>
  fs
    .readdirSync(`/proc/${pid}/task`)
    .flatMap((thread) => fs.readFileSync(`/proc/${pid}/task/${thread}/children`, 'utf8').match(/\d+/g) ?? [])
    .map(Number)
