import path from 'node:path'
import { compile } from '@x-cli/compiler/compile'
import { scratch } from './files.js'

/** Compiles files in a new folder. `found` has each problem as `file:line:column severity code`. */
export async function compileFiles(files, options = {}) {
  const root = scratch(files)
  const compilation = await compile({ openapi: Object.keys(files)[0], ...options }, root)
  const found = compilation.problems.map(({ file, line, column, severity, code }) => {
    const place = [file && path.relative(root, file), line, column].filter(Boolean).join(':')
    return `${place} ${severity} ${code}`.trim()
  })
  const messages = compilation.problems.map(({ message }) => message).join('\n')
  return { ...compilation, root, found, messages, endpoints: Object.values(compilation.ir?.endpoints ?? {}) }
}
