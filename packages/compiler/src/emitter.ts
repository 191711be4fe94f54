import type { Ir } from '@x-cli/ir'
import type { OutputFile } from './output-file.js'

/** Makes one format of a skill. Its files go to `<outDir>/<emitter's name>/<skill's name>`. */
export interface Emitter {
  /** Its folder's name. */
  name: string
  /** The same IR must give the same files. */
  emit(ir: Ir, context: EmitterContext): OutputFile[] | Promise<OutputFile[]>
}

export interface EmitterContext {
  /** The typed client's method for each endpoint, by the endpoint's id. */
  clientMethods: Record<string, string>
}
