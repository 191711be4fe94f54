import path from 'node:path'
import { emitClient } from '@x-cli/compiler/emit/client/index'
import { irOf } from './compile.js'
import { fixture, scratch, writeFiles } from './files.js'

export const DEPOT = fixture('client/openapi.yaml')

/** Writes a document's client into a folder, and returns that. */
export async function writeClient(document, dir = scratch(), options = {}) {
  const files = await emitClient(await irOf(document, options), options.client)
  writeFiles(dir, Object.fromEntries(files.map((file) => [file.path, file.content])))
  return dir
}

export const importClient = async (document) => import(path.join(await writeClient(document), 'index.ts'))
