import type { Ir } from '@x-cli/ir'
import { llmsPages } from '@x-cli/ir'
import type { OutputFile } from '../output-file.js'

export const emitLlms = (ir: Ir): OutputFile[] => [...llmsPages(ir)].map(([path, content]) => ({ path, content }))
