// Plans in the store. A script or its arguments may hold secrets, so a plan is encrypted with a key made from its id,
// which only its caller has.

import { CallError, type Plan } from '@x-cli/ir'
import { fromBase64, isRecord, sha256Hex, toBase64, toHex, utf8Bytes, utf8Text } from '@x-cli/util'
import { parseJson, stringifyJson } from '@x-cli/wire'
import type { Store } from '../../core/store.js'
import type { CallContext } from '../../core/types.js'
import { identifyCaller } from '../../store/caller.js'
import type { Pipeline } from '../stage.js'
import type { Draft } from './draft.js'

export const PLAN_LIFETIME_MS = 3_600_000
const FORMAT_VERSION = 1
const ID_BYTES = 10

/** One caller's place for one plan. */
export interface Shelf {
  store: Store
  /** The last segments of the plan's keys. */
  name: string
  seal(value: unknown): Promise<string>
  open(line: string): Promise<unknown>
}

export interface StoredPlan {
  id: string
  draft: Draft
  shelf: Shelf
}

async function findShelf(pipeline: Pipeline, id: string, context: CallContext): Promise<Shelf> {
  const caller = await identifyCaller(pipeline, context)
  const secret = await crypto.subtle.digest('SHA-256', utf8Bytes(`key ${caller} ${id}`))
  const key = await crypto.subtle.importKey('raw', secret, 'AES-GCM', false, ['encrypt', 'decrypt'])
  return {
    store: pipeline.store,
    name: `${caller}/${await sha256Hex(id)}`,
    async seal(value) {
      const iv = crypto.getRandomValues(new Uint8Array(12))
      const data = await crypto.subtle.encrypt({ name: 'AES-GCM', iv }, key, utf8Bytes(stringifyJson(value)))
      return JSON.stringify({ version: FORMAT_VERSION, iv: toBase64(iv), data: toBase64(new Uint8Array(data)) })
    },
    async open(line) {
      const { version, iv, data } = JSON.parse(line)
      if (version !== FORMAT_VERSION)
        throw new CallError('PLAN_NOT_FOUND', 'A newer x-cli made this plan. Apply it there, or plan again.')
      const bytes = (text: string): Uint8Array<ArrayBuffer> => new Uint8Array(fromBase64(text))
      const plain = await crypto.subtle.decrypt({ name: 'AES-GCM', iv: bytes(iv) }, key, bytes(data))
      return parseJson(utf8Text(new Uint8Array(plain)))
    },
  }
}

const holdsBytes = (value: unknown): boolean =>
  value instanceof Blob ||
  value instanceof ArrayBuffer ||
  ArrayBuffer.isView(value) ||
  ((isRecord(value) || Array.isArray(value)) && Object.values(value).some(holdsBytes))

export async function savePlan(pipeline: Pipeline, draft: Draft, context: CallContext): Promise<Plan> {
  if (holdsBytes(draft.input))
    throw new CallError('INVALID_ARGUMENTS', "A plan cannot keep a file's bytes. Give them as base64, or by a path.")
  const id = `plan-${toHex(crypto.getRandomValues(new Uint8Array(ID_BYTES)))}`
  const shelf = await findShelf(pipeline, id, context)
  await shelf.store.create(`plans/${shelf.name}`, await shelf.seal(draft), PLAN_LIFETIME_MS)
  return { id, ...draft.shown }
}

export async function loadPlan(pipeline: Pipeline, id: string, context: CallContext): Promise<StoredPlan> {
  const shelf = await findShelf(pipeline, id, context)
  const [line] = await shelf.store.read(`plans/${shelf.name}`)
  if (line !== undefined) return { id, shelf, draft: (await shelf.open(line)) as Draft }
  const rule = 'A plan lasts an hour, and belongs to its caller, skill and backend.'
  throw new CallError(
    'PLAN_NOT_FOUND',
    `There is no plan ${JSON.stringify(id.slice(0, 60))}. ${rule} Nothing was written.`,
  )
}
