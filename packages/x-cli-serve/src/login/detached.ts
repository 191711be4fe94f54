// A provider spends a rotating refresh token when the request arrives. So a process of its own waits for the reply and
// puts it in a file, where it is found even if the one that asked was killed.

import { spawn } from 'node:child_process'
import fs from 'node:fs'
import { text as textOf } from 'node:stream/consumers'
import { setTimeout as sleep } from 'node:timers/promises'
import { fileURLToPath } from 'node:url'
import { type KeptReply, type Outgoing, urlOf } from '@x-cli/runtime'
import { ifPossible, messageOf } from '@x-cli/util'
import { fetchOnce } from '../network/network.js'
import type { TlsSettings } from '../network/tls.js'
import { DETACHED_COMMAND } from '../program.js'
import { digest, writePrivate } from './private-file.js'

const POLL_MS = 15
/** Beyond the request's own time, for the process to start. */
const START_MS = 10_000

interface Job {
  file: string
  request: Outgoing
  timeoutMs: number
  tls: TlsSettings
}

/** What the file holds: at first who is waiting, then the reply or why none came. */
interface Progress {
  request: string
  pid?: number
  until?: number
  reply?: KeptReply
  failure?: { message: string; code?: string }
}

const digestOf = ({ request }: Job): string => digest(`${urlOf(request)} ${request.body}`)

export async function sendDetached(job: Job): Promise<KeptReply> {
  const earlier = progressIn(job)
  const isUnderWay = earlier && !earlier.failure && (earlier.reply ? earlier.reply.status < 300 : isWaiting(earlier))
  if (!isUnderWay) await start(job)
  for (;;) {
    const before = progressIn(job)
    // Its process may write the reply and end between two looks.
    const progress = before && !before.reply && !isWaiting(before) ? progressIn(job) : before
    if (progress?.reply) return progress.reply
    if (!progress || !isWaiting(progress)) throw Object.assign(new Error('No reply came'), progress?.failure)
    await sleep(POLL_MS)
  }
}

async function start(job: Job): Promise<void> {
  // A skill and both packages have this file. Inside another program's bundle there is none to start.
  const entry = fileURLToPath(new URL('x-cli-serve.mjs', import.meta.url))
  if (!fs.existsSync(entry)) return carryOut(job)
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: '1' }
  const child = spawn(process.execPath, [entry, DETACHED_COMMAND], {
    detached: true,
    env,
    stdio: ['pipe', 'ignore', 'ignore'],
    windowsHide: true,
  })
  child.on('error', () => {}).unref()
  const progress: Progress = { request: digestOf(job), pid: child.pid, until: Date.now() + job.timeoutMs + START_MS }
  // The child does nothing before its input ends, so nothing is ever sent without this note.
  await writePrivate(job.file, JSON.stringify(progress))
  child.stdin.on('error', () => {}).end(JSON.stringify(job))
}

function progressIn(job: Job): Progress | undefined {
  const progress: Progress | undefined = fs.existsSync(job.file)
    ? JSON.parse(fs.readFileSync(job.file, 'utf8'))
    : undefined
  return progress?.request === digestOf(job) ? progress : undefined
}

const isWaiting = ({ pid, until = 0 }: Progress): boolean =>
  pid !== undefined && Date.now() < until && ifPossible(() => process.kill(pid, 0)) === true

/** The child's side. */
export const runDetached = async (): Promise<void> => carryOut(JSON.parse(await textOf(process.stdin)))

async function carryOut(job: Job): Promise<void> {
  const { method, headers, body } = job.request
  const progress: Progress = { request: digestOf(job) }
  try {
    const request = new Request(urlOf(job.request), { method, headers, body })
    const response = await fetchOnce(request, job.tls, job.timeoutMs)
    progress.reply = {
      status: response.status,
      headers: Object.fromEntries(response.headers),
      text: await response.text(),
    }
  } catch (error) {
    progress.failure = { message: messageOf(error), code: (error as NodeJS.ErrnoException).code }
  }
  await writePrivate(job.file, JSON.stringify(progress))
}
