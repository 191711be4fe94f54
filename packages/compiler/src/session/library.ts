// What `unplugin-x-cli/compiler` does.
import { isUtf8 } from 'node:buffer'
import path from 'node:path'
import { isBuiltIn, optionProblem } from '../config/resolve.js'
import type { CompileOptions } from '../config/types.js'
import { compileOptionFaults } from '../config/validate.js'
import type { OutputFile } from '../output-file.js'
import type { BuiltSkill } from './build.js'
import type { CompiledSkill, CompileResult } from './result.js'
import { createSession, type SessionOptions } from './session.js'

export const DEFAULT_OUT_DIR = 'dist/skills'

/** One build, which is written or only kept in memory. */
export async function runOnce(
  given: CompileOptions,
  host: Pick<SessionOptions, 'runtime' | 'inMemory' | 'afterWrite'>,
): Promise<CompileResult> {
  const faults = compileOptionFaults(given)
  if (faults.length > 0) return { skills: [], problems: faults.map(({ message }) => optionProblem(message)) }
  const { root = '.', ...options } = given
  const session = createSession({ root: path.resolve(root), options, ...host, outDir: () => DEFAULT_OUT_DIR })
  const { ok, skills, problems } = await session.update()
  return { skills: ok ? skills.map(compiledSkill) : [], problems }
}

function compiledSkill({ ir, formats, client }: BuiltSkill): CompiledSkill {
  const files = Object.entries(formats).flatMap(([format, emitted]) =>
    (isBuiltIn(format) ? emitted.map(asText) : emitted).map((file) => ({
      ...file,
      path: `${format}/${ir.name}/${file.path}`,
    })),
  )
  return { name: ir.name, ir, files, ...(client && { client: client.map(asText) }) }
}

const asText = (file: OutputFile): OutputFile =>
  Buffer.isBuffer(file.content) && isUtf8(file.content) ? { ...file, content: file.content.toString() } : file
