import { type Reporter, reportFailure, type SourceFile } from '../problems/problem.js'
import { parseText } from './parse.js'
import { readText } from './read.js'

/** Reads a YAML or JSON file, or reports why it cannot. */
export async function readSourceFile(
  file: string,
  reporter: Reporter,
  parse = parseText,
): Promise<SourceFile | undefined> {
  try {
    const text = readText(file)
    return { file, text, data: await parse(file, text) }
  } catch (error) {
    reportFailure(error, reporter)
    return undefined
  }
}
