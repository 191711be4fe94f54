import { isIP } from 'node:net'
import { lostEntry, Secrets, type Store, storeFailure } from '@x-cli/runtime'
import { messageOf } from '@x-cli/util'

type CreateClient = typeof import('./redis-client.js').createClient

const PREFIX = 'x-cli:v1:'
const TIMEOUT_MS = 2000

/** An entry is a list. Its folder is a set that is sorted by expiry, and lasts as long as its last entry. */
const CREATE = `
if redis.call('EXISTS', KEYS[1]) == 1 then return 0 end
redis.call('RPUSH', KEYS[1], ARGV[1])
redis.call('PEXPIRE', KEYS[1], ARGV[2])
local now = redis.call('TIME')[1]
redis.call('ZREMRANGEBYSCORE', KEYS[2], '-inf', now - 2)
redis.call('ZADD', KEYS[2], now + ARGV[2] / 1000, ARGV[3])
if redis.call('PTTL', KEYS[2]) < tonumber(ARGV[2]) then redis.call('PEXPIRE', KEYS[2], ARGV[2]) end
return 1`

const COUNT = `
local sum = redis.call('INCRBY', KEYS[1], ARGV[1])
if redis.call('PTTL', KEYS[1]) < 0 then redis.call('PEXPIRE', KEYS[1], ARGV[2]) end
return sum`

/** A store that replicas share, in Redis or Valkey. */
export function openRedisStore(url: URL, createClient: CreateClient): Store {
  const { send, close } = connectOnDemand(url, createClient)
  const entry = (key: string): string => `${PREFIX}entry:${key}`
  const index = (folder: string): string => `${PREFIX}folder:${folder}`
  return {
    read: (key) => send<string[]>('LRANGE', entry(key), 0, -1),
    async create(key, line, lifetimeMs) {
      const folder = index(key.slice(0, key.lastIndexOf('/')))
      return (await send('EVAL', CREATE, 2, entry(key), folder, line, Math.ceil(lifetimeMs), key)) === 1
    },
    async append(key, line) {
      if ((await send('RPUSHX', entry(key), line)) === 0) throw lostEntry()
    },
    remove: async (key) => void (await send('DEL', entry(key))),
    async list(folder) {
      const keys = await send<string[]>('ZRANGE', index(folder), 0, -1)
      const exist = await Promise.all(keys.map((key) => send('EXISTS', entry(key))))
      return keys.filter((_, at) => exist[at] === 1)
    },
    async count(key, amount, lifetimeMs) {
      const counter = `${PREFIX}counter:${key}`
      if (amount === 0) return Number(await send('GET', counter))
      return send<number>('EVAL', COUNT, 1, counter, amount, Math.ceil(lifetimeMs))
    },
    close: async () => close(),
  }
}

/** The client's own reconnecting would hold commands back. Here a command fails at once, and the next connects anew. */
function connectOnDemand(url: URL, createClient: CreateClient) {
  const secrets = new Secrets([url.password, decodeURIComponent(url.password)])
  let current: ReturnType<typeof connect> | undefined

  function connect() {
    // Node sends no server name (SNI) unless it is given one, and hosted services route by it. RFC 6066 allows no address.
    const servername = isIP(url.hostname.replace(/^\[|]$/g, '')) ? undefined : url.hostname
    const socket = { reconnectStrategy: false, connectTimeout: TIMEOUT_MS, servername } as const
    const client = createClient({ url: url.href, socket, RESP: 2 })
    // The command that meets a fault reports it.
    client.on('error', () => {}).unref()
    return { client, ready: client.connect() }
  }

  async function send<Reply>(...words: (string | number)[]): Promise<Reply> {
    if (!current?.client.isOpen) current = connect()
    const { client, ready } = current
    let timer: NodeJS.Timeout | undefined
    const timeout = new Promise<never>((_, reject) => {
      timer = setTimeout(() => {
        reject(new Error(`no answer in ${TIMEOUT_MS / 1000} s`))
        if (client.isOpen) client.destroy()
      }, TIMEOUT_MS)
    })
    try {
      return await Promise.race([ready.then(() => client.sendCommand<Reply>(words.map(String))), timeout])
    } catch (error) {
      // A name with several addresses fails with one error for each, and no message of its own.
      const cause = messageOf(error instanceof AggregateError ? error.errors[0] : error)
      throw storeFailure(`Redis at ${url.host}: ${secrets.redact(cause).replace(/\.$/, '')}.`)
    } finally {
      clearTimeout(timer)
    }
  }

  return { send, close: (): void => void (current?.client.isOpen && current.client.destroy()) }
}
