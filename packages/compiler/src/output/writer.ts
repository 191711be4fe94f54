import fs from 'node:fs'
import path from 'node:path'
import { IR_PATH } from '@x-cli/ir'
import { cached, InputError, listFirst, messageOf } from '@x-cli/util'
import { isScript, type OutputFile } from '../output-file.js'
import { errorCode, pruneFolders, retryWhileBusy } from './disk.js'
import { acquireLock, type Lock } from './lock.js'
import { digestOf, MANIFEST_PATH, type Manifest, manifestText, STATE_DIR } from './manifest.js'
import { type Plan, planOutput, type Write } from './plan.js'

const STAGE_PREFIX = 'staging-'
const CONFLICTS_NAMED = 5

/** Paths relative to the output folder. */
interface WriteResult {
  written: string[]
  removed: string[]
  /** Copies of replaced files that had been edited, or that no manifest listed. */
  backups: string[]
}

/**
 * Makes `dir` hold these files, and no others that an earlier build wrote. Given none, it removes the folder too if
 * nothing else is in it. Throws an InputError if it cannot.
 */
export function writeOutput(dir: string, files: OutputFile[]): WriteResult {
  const stateDir = path.join(dir, STATE_DIR)
  try {
    if (fs.lstatSync(stateDir, { throwIfNoEntry: false })?.isDirectory() === false)
      throw conflictError(dir, [STATE_DIR])
    const lock = lockUnlessCurrent(dir, files)
    if (!lock) return { written: [], removed: [], backups: [] }
    try {
      return update(dir, files, lock)
    } finally {
      lock.release()
    }
  } catch (error) {
    if (errorCode(error) === undefined) throw error
    throw new InputError(`Cannot write to ${dir}: ${messageOf(error)}`, { cause: error })
  } finally {
    pruneFolders(path.dirname(dir), `${path.basename(dir)}/${MANIFEST_PATH}`)
  }
}

/** The paths that a build would write or remove. Changes nothing. */
export function staleOutput(dir: string, files: OutputFile[]): string[] {
  const { writes, removals, conflicts } = planOutput(dir, files)
  return [...writes.map((write) => write.path), ...removals, ...conflicts].sort()
}

/** A full or read-only disk has no room even for the lock, which a build that changes nothing can do without. */
function lockUnlessCurrent(dir: string, files: OutputFile[]): Lock | undefined {
  try {
    fs.mkdirSync(path.join(dir, STATE_DIR), { recursive: true })
    return acquireLock(path.join(dir, STATE_DIR, 'lock'))
  } catch (error) {
    if (staleOutput(dir, files).length > 0) throw error
    return undefined
  }
}

function update(dir: string, files: OutputFile[], lock: Lock): WriteResult {
  clearStages(dir)
  const plan = planOutput(dir, files, lock.renew)
  if (plan.conflicts.size > 0) throw conflictError(dir, [...plan.conflicts])
  const result = { written: plan.writes.map((write) => write.path), removed: plan.removals, backups: [] }
  const manifest = manifestText(plan.after)
  if (files.length === 0) {
    removeFiles(dir, [...plan.removals, MANIFEST_PATH], lock)
    return result
  }
  if (plan.writes.length === 0 && manifest === manifestText(plan.before)) return result
  const stage = fs.mkdtempSync(path.join(dir, STATE_DIR, STAGE_PREFIX))
  try {
    return { ...result, backups: apply(dir, stage, plan, manifest, lock) }
  } finally {
    fs.rmSync(stage, { recursive: true, force: true })
  }
}

/** Everything is written aside first, so a full disk leaves the last output whole. Then come only renames. */
function apply(dir: string, stage: string, plan: Plan, manifest: string, lock: Lock): string[] {
  const isIr = (write: Write): boolean => write.path.endsWith(IR_PATH)
  const backups = plan.writes.flatMap(backupOf)
  const steps = [
    // Listing old and new together first lets the next build repair whatever a killed one leaves.
    { path: MANIFEST_PATH, bytes: Buffer.from(manifestText(union(plan.before, plan.after))) },
    ...backups,
    ...plan.writes.filter((write) => !isIr(write)),
    // A server reloads when ir.json changes, and by then the rest is in place.
    ...plan.writes.filter(isIr),
    { path: MANIFEST_PATH, bytes: Buffer.from(manifest) },
  ]
  const moves = stageFiles(dir, stage, steps, lock)
  removeFiles(dir, plan.removals, lock)
  for (const folder of new Set([...moves.values()].map((target) => path.posix.dirname(target)))) {
    fs.mkdirSync(path.join(dir, folder), { recursive: true })
  }
  for (const [staged, target] of moves) {
    lock.renew()
    retryWhileBusy(() => fs.renameSync(staged, path.join(dir, target)))
  }
  return backups.map((backup) => backup.path)
}

/** Gives what to rename, in order, and where to. A folder that is new is written whole, and takes one rename. */
function stageFiles(dir: string, stage: string, writes: Write[], lock: Lock): Map<string, string> {
  const findNewFolder: (folder: string) => string = cached((folder: string) =>
    folder === '.' || fs.existsSync(path.join(dir, folder)) ? '' : findNewFolder(path.posix.dirname(folder)) || folder,
  )
  const stageFolder = cached(
    (folder: string) => fs.mkdirSync(path.join(stage, 'new', folder), { recursive: true }) ?? '',
  )
  const moves = new Map<string, string>()
  for (const [index, { path: file, bytes }] of writes.entries()) {
    const folder = path.posix.dirname(file)
    const newFolder = findNewFolder(folder)
    if (newFolder) stageFolder(folder)
    const staged = `${stage}/${newFolder ? `new/${file}` : index}`
    lock.renew()
    fs.writeFileSync(staged, bytes, { mode: isScript(bytes) ? 0o777 : 0o666 })
    moves.set(newFolder ? `${stage}/new/${newFolder}` : staged, newFolder || file)
  }
  return moves
}

function removeFiles(dir: string, files: string[], lock: Lock): void {
  for (const file of files) {
    lock.renew()
    retryWhileBusy(() => fs.rmSync(path.join(dir, file), { force: true }))
    pruneFolders(dir, file)
  }
}

function backupOf({ path: file, displaced }: Write): Write[] {
  if (!displaced) return []
  return [{ path: `${STATE_DIR}/backup/${file}.${digestOf(displaced).slice(0, 8)}.bak`, bytes: displaced }]
}

function union(before: Manifest, after: Manifest): Manifest {
  const both = new Map(before)
  for (const [file, digests] of after) both.set(file, [...new Set([...(before.get(file) ?? []), ...digests])])
  return both
}

/** Removes what a killed build had written aside. */
function clearStages(dir: string): void {
  for (const name of fs.readdirSync(path.join(dir, STATE_DIR))) {
    if (name.startsWith(STAGE_PREFIX)) fs.rmSync(path.join(dir, STATE_DIR, name), { recursive: true, force: true })
  }
}

function conflictError(dir: string, files: string[]): InputError {
  return new InputError(
    `Nothing was written to ${dir}: the output would replace ${listFirst(files, CONFLICTS_NAMED)}, which x-cli did not write. ` +
      'Move what is in the way, or choose another folder.',
  )
}
