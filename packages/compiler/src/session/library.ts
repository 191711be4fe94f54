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
  findCache?: (root: string) => SessionOptions['cache'],
): Promise<CompileResult> {
  const faults = compileOptionFaults(given)
  if (faults.length > 0) return { skills: [], problems: faults.map(({ message }) => optionProblem(message)) }
  const { root: folder = '.', ...options } = given
  const root = path.resolve(folder)
  const session = createSession({ root, options, ...host, cache: findCache?.(root), outDir: () => DEFAULT_OUT_DIR })
  const { ok, skills, problems } = await session.update()
  return { skills: ok ? skills.map(compiledSkill) : [], problems }
}

/** Most callers read only the problems, so the IR is parsed and the files are decoded on first use. */
function compiledSkill(skill: BuiltSkill): CompiledSkill {
  const { name, formats, client } = skill
  const listFiles = (): OutputFile[] =>
    Object.entries(formats).flatMap(([format, emitted]) =>
      (isBuiltIn(format) ? emitted.map(asText) : emitted).map((file) => ({
        ...file,
        path: `${format}/${name}/${file.path}`,
      })),
    )
  return Object.defineProperties({ name } as CompiledSkill, {
    ir: lazyField(() => skill.ir),
    files: lazyField(listFiles),
    ...(client && { client: lazyField(() => client.map(asText)) }),
  })
}

function lazyField<Value>(compute: () => Value): PropertyDescriptor {
  let value: Value | undefined
  const set = (given: Value): void => {
    value = given
  }
  return { enumerable: true, configurable: true, get: () => (value ??= compute()), set }
}

const asText = (file: OutputFile): OutputFile =>
  Buffer.isBuffer(file.content) && isUtf8(file.content) ? { ...file, content: file.content.toString() } : file
