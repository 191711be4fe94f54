// A built skill as the cache holds it.
import { IR_PATH, type Ir, unpackIr, upgradeIr } from '@x-cli/ir'
import { memoize } from '@x-cli/util'
import { encodeIr } from '../emit/encode.js'
import type { SkillOptions } from '../options.js'
import { digestOf, rememberDigest } from '../output/manifest.js'
import type { BuiltSkill } from './build.js'

type PlainFields = 'name' | 'summary' | 'problems' | 'formats' | 'client'

/** Each IR is the bytes of its `ir.json`. */
export interface StoredSkill extends Pick<BuiltSkill, PlainFields> {
  ir: Buffer
  clients: { skill: Buffer; apis: [string, Buffer][] }
  /** Of the files, for the manifests of an emptied folder. */
  digests: [Buffer, string][]
}

export function storeSkill({ name, summary, problems, formats, client, ir, clients }: BuiltSkill): StoredSkill {
  const [files = []] = Object.values(formats)
  const emitted = files.find(({ path }) => path === IR_PATH)?.content as Buffer | undefined
  const toBytes = memoize((each: Ir): Buffer => (each === ir && emitted) || encodeIr(each))
  const apis = [...clients.apis].map(([api, each]): [string, Buffer] => [api, toBytes(each)])
  const contents = [...Object.values(formats).flat(), ...(client ?? [])].map(({ content }) => content as Buffer)
  const digests = contents.map((bytes): [Buffer, string] => [bytes, digestOf(bytes)])
  const plain = { name, summary, problems, formats, client }
  return { ...plain, digests, ir: toBytes(ir), clients: { skill: toBytes(clients.skill), apis } }
}

const parseIr = memoize((bytes: Buffer): Ir => {
  const stored = JSON.parse(bytes.toString())
  return upgradeIr(stored.values ? unpackIr(stored.values) : stored)
})

/** Its IRs are parsed when something asks for them. */
export function restoreSkill({ ir, clients, digests, ...plain }: StoredSkill, options: SkillOptions): BuiltSkill {
  for (const [bytes, digest] of digests) rememberDigest(bytes, digest)
  return {
    ...plain,
    options,
    get ir() {
      return parseIr(ir)
    },
    get clients() {
      return { skill: parseIr(clients.skill), apis: new Map(clients.apis.map(([api, each]) => [api, parseIr(each)])) }
    },
    async listClientFiles() {
      return this.client ?? (await import('./build.js')).clientFiles(this.clients)
    },
  }
}
