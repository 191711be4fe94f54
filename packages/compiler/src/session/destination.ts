// Brings a project's folders in line with a build.
import path from 'node:path'
import { staleOutput, writeOutput } from '../output/writer.js'
import type { Output } from './build.js'
import { abandonedTargets, recordFolders } from './folder-index.js'
import { archiveTarget, clientTargets, joinByFolder, type Layout, skillTargets, type Target } from './layout.js'

/** What a bundle may import is the clients and, in an `outDir` that the options name, the files of users' emitters. */
export type Scope = 'all' | 'importable'

export interface Destination {
  root: string
  scope: Scope
  /** Without it, only clients are written. */
  layout: Layout | undefined
  /** Whether the `pack` option is obeyed. */
  packs: boolean
  /** Those whose abandoned folders go: the build's owner, and what it was called earlier in this process. */
  owners: string[]
}

export interface Changes {
  written: number
  removed: number
  /** Absolute paths of copies of replaced files that someone had edited. */
  backups: string[]
}

export async function write(output: Output, destination: Destination): Promise<Changes> {
  const { skills, all } = await targetsOf(output, destination)
  const changes: Changes = { written: 0, removed: 0, backups: [] }
  for (const { dir, files } of all) {
    const { written, removed, backups } = writeOutput(dir, files)
    changes.written += written.length
    changes.removed += removed.length
    changes.backups.push(...backups.map((file) => path.join(dir, file)))
  }
  const { layout } = destination
  if (layout && !layout.isFlat && skills.length > 0) recordFolders(layout.outDir, output.settings.owner, skills)
  return changes
}

/** The absolute paths that `write` would write or remove. */
export async function stalePaths(output: Output, destination: Destination): Promise<string[]> {
  const { all } = await targetsOf(output, destination)
  return all.flatMap(({ dir, files }) => staleOutput(dir, files).map((file) => path.join(dir, file)))
}

async function targetsOf(output: Output, destination: Destination): Promise<{ skills: Target[]; all: Target[] }> {
  const { root, scope, layout, packs, owners } = destination
  const clients = clientTargets(output, root)
  if (!layout) return { skills: [], all: clients }
  if (scope === 'importable') {
    const emitted = output.settings.outDir ? skillTargets(output, layout).filter(({ isBuiltIn }) => !isBuiltIn) : []
    return { skills: emitted, all: joinByFolder([...clients, ...emitted]) }
  }
  const skills: Target[] = skillTargets(output, layout)
  if (!layout.isFlat) skills.push(...abandonedTargets(layout.outDir, owners, skills))
  const archives =
    packs && output.settings.pack && !layout.isFlat ? [await archiveTarget(output, root, layout.outDir)] : []
  return { skills, all: joinByFolder([...clients, ...skills, ...archives]) }
}
