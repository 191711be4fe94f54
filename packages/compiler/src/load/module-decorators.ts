// `emitDecoratorMetadata` needs the types, which esbuild does not read. Without it, NestJS finds no request bodies.

import fs from 'node:fs'
import { createRequire } from 'node:module'
import path from 'node:path'
import { ifPossible } from '@x-cli/util'
import { getTsconfig } from 'get-tsconfig'

/** The part of TypeScript's API that is used here. Version 7 no longer has it. */
interface TypeScript {
  convertCompilerOptionsFromJson(json: object, folder: string): { options: object }
  createProgram(files: string[], options: object): Program
}

interface Program {
  getSourceFile(file: string): object | undefined
  emit(source: object, write: (file: string, text: string) => void): unknown
}

export interface DecoratorCompiler {
  /** The file as JavaScript with its metadata, or undefined if it needs none or cannot be given any. */
  compile(file: string): string | undefined
  /** How the result may differ from the app's own build. */
  warnings: Set<string>
}

const EMIT_IN_MEMORY = {
  noEmit: false,
  noEmitOnError: false,
  emitDeclarationOnly: false,
  declaration: false,
  declarationMap: false,
  composite: false,
  incremental: false,
  importHelpers: false,
  sourceMap: false,
  inlineSourceMap: true,
  // Places in the source map are then the files' own.
  outDir: undefined,
  outFile: undefined,
  sourceRoot: undefined,
}

const REMEDY = 'Name the compiled file instead, after the build, as in: nest build && x emit dist/openapi.js'

export function createDecoratorCompiler(entry: string): DecoratorCompiler {
  const warnings = new Set<string>()
  const tsconfigCache = new Map()
  const programs: Program[] = []

  function compile(file: string): string | undefined {
    const tsconfig = getTsconfig(file, 'tsconfig.json', tsconfigCache)
    const json = tsconfig?.config.compilerOptions
    if (!tsconfig || !json?.emitDecoratorMetadata) return undefined
    const folder = path.dirname(tsconfig.path)
    const typescript = requireTypeScript(folder)
    if (!typescript) {
      warnings.add(`"emitDecoratorMetadata" needs TypeScript 5 or 6 here, so bodies may be missing. ${REMEDY}`)
      return undefined
    }
    if (usesSwaggerPlugin(folder)) {
      warnings.add(`Nest's Swagger plugin runs only in Nest's own build, so schemas may be missing. ${REMEDY}`)
    }
    let program = programs.find((candidate) => candidate.getSourceFile(file))
    if (!program) {
      const { options } = typescript.convertCompilerOptionsFromJson(json, folder)
      program = typescript.createProgram([entry, file], { ...options, ...EMIT_IN_MEMORY })
      programs.push(program)
    }
    let code: string | undefined
    program.emit(program.getSourceFile(file) as object, (_name, text) => {
      code = text
    })
    return code
  }

  return { compile, warnings }
}

/** The project's own copy. */
function requireTypeScript(folder: string): TypeScript | undefined {
  const typescript = ifPossible(() => createRequire(path.join(folder, 'package.json'))('typescript'))
  return typescript?.createProgram ? typescript : undefined
}

function usesSwaggerPlugin(folder: string): boolean {
  const file = path.join(folder, 'nest-cli.json')
  return fs.existsSync(file) && fs.readFileSync(file, 'utf8').includes('@nestjs/swagger')
}
