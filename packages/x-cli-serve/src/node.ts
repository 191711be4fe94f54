import { readIr } from './skill-folder/ir-file.js'

/** Reads a skill's folder, in any format, for the `skill` option of `createRuntime`. */
export const loadSkill = (dir: string): Promise<object> => readIr(dir)
