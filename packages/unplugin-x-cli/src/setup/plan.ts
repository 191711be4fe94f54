// What `x init` proposes.
import fs from 'node:fs'
import path from 'node:path'
import { applyEdits, type JSONPath, modify, parse } from 'jsonc-parser'
import { openUserFile } from './user-file.js'

/** One thing to change. Without `write`, the user must make it. */
export interface Edit {
  place: string
  lines: string
  write?: () => void
}

/** Where a framework's document comes from. */
export interface DocumentPlan {
  openapi?: string
  graphql?: string[]
  /** For a source that has no title. */
  name?: string
  /** For a module that cannot be loaded yet. */
  title?: string
  baseUrl?: string
  watch?: string[]
  edits: Edit[]
  /** What only the team can do. */
  tasks?: string[]
}

export const quoted = (text: string): string => `'${text.replace(/['\\]/g, '\\$&')}'`

export const newFile = (root: string, place: string, lines: string): Edit => ({
  place,
  lines,
  write: () => fs.writeFileSync(path.join(root, place), lines, { flag: 'wx' }),
})

/** Writes a document's module beside `file`, under a name that is free. One that an earlier run wrote is kept. */
export function newModule(root: string, file: string, extension: string, lines: string): DocumentPlan {
  const places = ['openapi', 'document'].map((name) => path.posix.join(path.posix.dirname(file), name + extension))
  const written = places.find((place) => textIn(root, place).includes('unplugin-x-cli/frameworks'))
  if (written) return { openapi: written, edits: [] }
  const openapi =
    places.find((place) => !fs.existsSync(path.join(root, place))) ??
    path.posix.join(path.posix.dirname(file), `x-cli-openapi${extension}`)
  return { openapi, edits: [newFile(root, openapi, lines)] }
}

/** Empty if the file is missing. */
export const textIn = (root: string, place: string): string => openUserFile(path.join(root, place)).text

export const jsonIn = <Shape extends object>(root: string, place: string): Partial<Shape> =>
  parse(textIn(root, place)) ?? {}

/** Sets one value, and keeps the rest of the file as it is. */
export function jsonEdit(root: string, place: string, keys: JSONPath, value: unknown): Edit {
  function write(): void {
    const file = openUserFile(path.join(root, place))
    const indent = /^[ \t]+/m.exec(file.text)?.[0] ?? '  '
    const formattingOptions = { insertSpaces: indent !== '\t', tabSize: indent.length }
    file.save(applyEdits(file.text, modify(file.text, keys, value, { formattingOptions })))
  }
  return { place, lines: `${keys.join('.')}: ${JSON.stringify(value)}\n`, write }
}
