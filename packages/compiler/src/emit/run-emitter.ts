import path from 'node:path'
import { type Ir, inStoredOrder } from '@x-cli/ir'
import { isRecord, messageOf } from '@x-cli/util'
import type { ClientSources } from '../apis/compile.js'
import type { Emitter, EmitterContext } from '../emitter.js'
import { unusablePath } from '../output/file-names.js'
import { STATE_DIR } from '../output/manifest.js'
import type { OutputFile } from '../output-file.js'
import { type Reporter, SourceError } from '../problems/problem.js'
import { methodNames } from './client/names.js'

/** An emitter's files. If it fails, that is reported under its name. */
export async function runEmitter(
  emitter: Emitter,
  ir: Ir,
  context: EmitterContext,
  reporter: Reporter,
): Promise<OutputFile[]> {
  try {
    return await emitter.emit(ir, context)
  } catch (error) {
    const where = error instanceof SourceError ? error.where : undefined
    reporter.error('emitter-failed', `The emitter "${emitter.name}" failed: ${messageOf(error)}`, where)
    return []
  }
}

export const emitterContext = ({ skill, apis }: ClientSources): EmitterContext => ({
  get clientMethods() {
    const methodsOf = ({ endpoints }: Ir, prefix: string): string[][] =>
      [...methodNames(Object.values(endpoints))].map(([{ id }, name]) => [prefix + id, name])
    return Object.fromEntries(
      apis.size > 0 ? [...apis].flatMap(([api, ir]) => methodsOf(ir, `${api}.`)) : methodsOf(skill, ''),
    )
  },
})

/** A user's emitter gets a copy of the IR, which it may sort or change, and what it returns is checked. */
export const guarded = (emitter: Emitter): Emitter => ({
  name: emitter.name,
  emit: async (ir, context) =>
    checkedFiles(await emitter.emit(JSON.parse(JSON.stringify(inStoredOrder(ir))), { ...context })),
})

const isFile = (file: unknown): file is OutputFile =>
  isRecord(file) &&
  typeof file.path === 'string' &&
  (typeof file.content === 'string' || file.content instanceof Uint8Array)

function checkedFiles(result: unknown): OutputFile[] {
  if (!Array.isArray(result)) throw new Error('it must return a list of { path, content }.')
  const faulty = result.findIndex((file) => !isFile(file))
  if (faulty >= 0) throw new Error(`item ${faulty} of its list needs a path, and a string or a Uint8Array as content.`)
  const files = result.map((file: OutputFile) => ({ path: path.posix.normalize(file.path), content: file.content }))
  const paths = files.map((file) => file.path)
  const reserved = paths.find((file) => file.toLowerCase().split('/')[0] === STATE_DIR)
  const reason = reserved ? `${JSON.stringify(reserved)} lies in x-cli's own folder.` : unusablePath(paths)
  if (reason) throw new Error(reason)
  return files
}
