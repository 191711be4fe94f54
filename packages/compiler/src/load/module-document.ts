import { checkBounds } from './bounds.js'
import { loadModule } from './module.js'
import { findGaps } from './module-bodies.js'
import type { ModuleSettings } from './module-settings.js'
import { observeSlow } from './observe.js'

interface ModuleDocument {
  value: unknown
  warnings: string[]
  gaps: string | undefined
}

/** All that a build takes from a code-first module, so an edit to its code that leaves this alone changes nothing. */
export const runDocumentModule = (
  file: string,
  files: Set<string>,
  settings?: ModuleSettings,
): Promise<ModuleDocument> =>
  observeSlow('module', [file], async () => {
    const { value, code, warnings } = await loadModule(file, files, settings)
    if (typeof value === 'string') return { value, warnings, gaps: undefined }
    checkBounds(value, file, JSON.stringify(value).length)
    return { value, warnings, gaps: findGaps(value, code) }
  })
