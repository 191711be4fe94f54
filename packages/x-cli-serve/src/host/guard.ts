import type { IncomingMessage, ServerResponse } from 'node:http'
import type { Store } from '@x-cli/runtime'
import { type Allowed, isLoopback, jsonAnswer, type Operation, Refusal } from '@x-cli/runtime/http'
import { extend, messageOf } from '@x-cli/util'
import type { HostFlags } from '../flags.js'
import type { Access, Caller } from './access.js'
import { type App, pathOf } from './app.js'
import { HTTP_DEFAULTS } from './defaults.js'
import { answerCors, nodeIncoming, refuseForeign, sendAnswer } from './exchange.js'
import { log, logRequest, noteInLog } from './log.js'
import { shareRateLimit } from './shared-rate-limit.js'

const HEALTH_PATH = '/healthz'

/** Stands between the socket and the app: Host and Origin, then the token, then the limits. */
export class Guard {
  readonly #app: App
  readonly #access: Access
  readonly #allowed: Allowed
  readonly #isQuiet: boolean
  readonly #maxConcurrent: number
  readonly #chargeRate: (caller: string) => Promise<void>
  readonly #running = new Set<ServerResponse>()
  /** Those among them that wait for a person. They take no place, or the answers might find none. */
  readonly #waiting = new Set<ServerResponse>()
  #isDraining = false

  constructor(app: App, access: Access, flags: HostFlags, shared?: Store) {
    this.#app = app
    this.#access = access
    this.#allowed = allowedBy(flags)
    this.#isQuiet = flags.quiet === true
    this.#maxConcurrent = flags.maxConcurrent ?? HTTP_DEFAULTS.maxConcurrent
    const perMinute = flags.rateLimit ?? (isLoopback(flags.http.host) ? 0 : HTTP_DEFAULTS.rateLimit)
    this.#chargeRate = shareRateLimit(perMinute, app.skill.catalogue.ir.name, shared)
  }

  get callsInFlight(): number {
    return this.#running.size
  }

  /** From now on each answer closes its connection, so that a proxy takes its next request elsewhere. */
  drain(): void {
    this.#isDraining = true
    for (const res of this.#running) if (!res.headersSent) res.setHeader('connection', 'close')
  }

  async handle(req: IncomingMessage, res: ServerResponse): Promise<void> {
    const path = pathOf(req.url)
    if (this.#isDraining) res.setHeader('connection', 'close')
    // Probes come without a token, under any host name, and too often to log.
    if (path === HEALTH_PATH) return this.#answerProbe(res)
    if (!this.#isQuiet) logRequest(req, res, path)
    try {
      const reason = refuseForeign(req, this.#allowed)
      if (reason) throw new Refusal(403, `${reason} The server's --allow-host and --allow-origin admit others.`)
      if (answerCors(req, res)) return
      const { metadata } = this.#access
      const document = metadata?.paths.includes(path) && metadata.document(this.#app.skill.catalogue)
      if (document) await sendAnswer(res, jsonAnswer(200, JSON.stringify(document)))
      else await this.#admit(req, res)
    } catch (error) {
      this.#refuse(res, error)
    }
  }

  #answerProbe(res: ServerResponse): Promise<void> {
    const body = JSON.stringify({ status: this.#isDraining ? 'draining' : 'ok' })
    return sendAnswer(res, jsonAnswer(this.#isDraining ? 503 : 200, body))
  }

  async #admit(req: IncomingMessage, res: ServerResponse): Promise<void> {
    const caller = await this.#access.identify(req)
    noteInLog(res, 'subject', caller.subject)
    const payer = caller.subject ?? req.socket.remoteAddress ?? ''
    await this.#chargeRate(payer)
    if (this.#running.size - this.#waiting.size >= this.#maxConcurrent) {
      const message = `The server is at its limit of ${this.#maxConcurrent} requests at once. Try again shortly.`
      throw new Refusal(503, message, { 'retry-after': '1' })
    }
    // A caller may leave while its token is checked, and then no event would tell the app.
    if (res.closed) return
    let operations = 0
    const onOperation = async ({ rpc, tool, runs }: Operation): Promise<void> => {
      noteInLog(res, 'rpc', rpc)
      noteInLog(res, 'tool', tool)
      // Each message of a batch counts as a request.
      if (operations++ > 0) await this.#chargeRate(payer)
      if (runs !== undefined) this.#demandScopes(caller, runs)
    }
    const onWait = (answer: Promise<unknown>): void => {
      this.#waiting.add(res)
      void Promise.allSettled([answer]).then(() => this.#waiting.delete(res))
    }
    this.#running.add(res)
    try {
      const answer = await this.#app.answer(extend(nodeIncoming(req, res), { onOperation, onWait }), caller)
      noteInLog(res, 'error', answer.refusal)
      await sendAnswer(res, answer)
      await answer.finished
    } finally {
      this.#running.delete(res)
    }
  }

  #demandScopes(caller: Caller, name: string): void {
    const { skill, door } = this.#app
    const refusal = this.#access.scopeRefusal?.(caller, skill.catalogue, name)
    if (!refusal) return
    // The pipeline refuses it too, and so puts it in the audit log.
    void skill.catalogue.call(name, {}, { ...caller, door })
    throw refusal
  }

  #refuse(res: ServerResponse, error: unknown): void {
    if (!(error instanceof Refusal)) log('error', 'internal_error', { message: messageOf(error) })
    const refusal = error instanceof Refusal ? error : new Refusal(500, "Internal error. The server's log has more.")
    noteInLog(res, 'error', refusal.code)
    if (res.headersSent) res.destroy()
    else void sendAnswer(res, this.#app.refuse(refusal))
  }
}

function allowedBy({ http, publicUrl, allowHost = [], allowOrigin = [] }: HostFlags): Allowed {
  const urls = publicUrl ? [publicUrl] : []
  const hostName = (text: string): string => URL.parse(text.includes('://') ? text : `http://${text}`)?.hostname ?? text
  return {
    hosts: [...allowHost, ...urls, http.host].map(hostName),
    origins: [...allowOrigin, ...urls].map((url) => new URL(url).origin),
  }
}
