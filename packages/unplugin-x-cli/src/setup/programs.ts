import { type Ir, listPrograms } from '@x-cli/ir'
import which from 'which'

/** The programs that the skill runs, and that a server with this PATH would not find. */
export const findMissingPrograms = (ir: Ir, path: string | undefined): string[] =>
  listPrograms(ir).filter((program) => !which.sync(program, { path, nothrow: true }))
