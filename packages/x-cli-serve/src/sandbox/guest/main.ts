// Sets up a script's globals, and follows it to its end.

import type { RehearsalRequest, ScriptEnding, ScriptJob } from '@x-cli/runtime'
import { cached } from '@x-cli/util'
import { CHECKS, GUESS, type Inside, lineIn, type Outline, type Outside } from '../messages.js'
import { type Ask, createApi, type Report } from './api.js'
import { type Comparisons, watchComparisons } from './comparisons.js'
import { type ReplayedClock, replayEntropy } from './entropy.js'
import { watchFields } from './fields.js'
import { installIntl } from './intl.js'
import { keepLongNumbers } from './long-numbers.js'
import { watchNumerals } from './numerals.js'
import { markCopy, markPlaces } from './places.js'
import { createGuess, readFailure, type Use, unwatched, watchFailure, watchStandIn } from './stand-ins.js'
import { createUrlClasses } from './url.js'
import { json, requestJson, resultJson } from './values.js'

const MAX_TIMER_MS = 2 ** 31 - 1
const MAX_MESSAGE_LENGTH = 4000

export function install(outside: Outside): Inside {
  const { parse, stringify } = JSON
  installIntl(outside)
  keepLongNumbers()
  const requests = new Map<
    number,
    (json: string, failed: boolean, isPlain: boolean, places?: string, isStandIn?: boolean) => void
  >()
  const timers = new Map<number, { due: number; wake(): void }>()
  const unhandled = new Map<unknown, unknown>()
  /** The tool whose call threw each error. */
  const throwers = new WeakMap<object, string>()
  let lastId = 0
  let ending: ScriptEnding | undefined
  let hasResult = false
  let comparisons: Comparisons
  let clock: ReplayedClock = { time: 0 }
  let isRehearsal = false
  let isSequential = true
  const uses = new Set<Use>()

  function tellRehearsal(request: RehearsalRequest, then: () => void = () => {}): void {
    requests.set(++lastId, then)
    outside.request(lastId, stringify(request))
  }

  function reportUse(use: Use): void {
    if (!uses.has(use)) tellRehearsal({ kind: 'standIn', use })
    uses.add(use)
  }

  const report: Report = (observation) =>
    outside.observe(stringify({ line: lineIn(new Error().stack), ...observation }))

  const findLine = cached(lineIn)
  const parsePlaces = cached((places: string) => parse(places))

  const ask: Ask = (request, site) =>
    new Promise((resolve, reject) => {
      const text = requestJson(request, findLine(site.stack))
      if (requests.size > 0) isSequential = false
      requests.set(++lastId, (answer, failed, isPlain, places, isStandIn) => {
        if (answer === GUESS.json) return resolve(createGuess(outside.useGuess))
        const value = isPlain ? parse(answer) : JSON.parse(answer)
        if (isStandIn && failed) return reject(watchFailure(site, value, reportUse))
        if (isStandIn) return resolve(watchStandIn(value, reportUse))
        if (places) markPlaces([value], parsePlaces(places), isPlain)
        if (!failed) return resolve(value)
        if ('name' in request && !value.message.includes(request.name)) throwers.set(site, request.name)
        reject(Object.assign(site, value))
      })
      comparisons.flushObjects()
      outside.request(lastId, text)
    })

  function setTimeout(wake: (...args: unknown[]) => void, ms?: number, ...args: unknown[]): number {
    isSequential = false
    const delay = Math.min(Number(ms) || 0, MAX_TIMER_MS)
    timers.set(++lastId, { due: clock.time + delay, wake: () => wake(...args) })
    if (!isRehearsal) outside.sleep(lastId, delay)
    return lastId
  }

  function fireTimer(id: number): void {
    const timer = timers.get(id)
    timers.delete(id)
    clock.time = Math.max(clock.time, timer?.due ?? 0)
    timer?.wake()
  }

  /** In a rehearsal, a timer fires only when nothing else is left, so that a time limit never beats a call. */
  function waitForTimer(): void {
    const [first] = [...timers].sort(([, a], [, b]) => a.due - b.due)
    if (first) tellRehearsal({ kind: 'wait', ms: Math.max(0, first[1].due - clock.time) }, () => fireTimer(first[0]))
  }

  const textOf = (value: unknown): string =>
    typeof value === 'object' && !(value instanceof Error) ? json(value) : unwatched(() => String(value))
  const log = (...values: unknown[]): void => outside.log(values.map(textOf).join(' '))
  Object.assign(globalThis, {
    console: { log, info: log, warn: log, error: log, debug: log, table: log, dir: log },
    ...createUrlClasses(outside),
    setTimeout,
    clearTimeout: (id: number) => void timers.delete(id),
  })

  function threw(error: unknown, lead = ''): ScriptEnding {
    if (!(error instanceof Error))
      return { kind: 'threw', message: `${lead}The script threw ${json(error)}`.slice(0, MAX_MESSAGE_LENGTH) }
    const { name, message, stack, code, status, data } = readFailure(error)
    const subject = code === undefined ? name : throwers.get(error)
    const details = code === undefined ? undefined : json({ code, status, data: data ?? undefined })
    const text = `${lead}${subject ? `${subject}: ` : ''}${message}`
    return { kind: 'threw', message: text.slice(0, MAX_MESSAGE_LENGTH), line: lineIn(stack), json: details }
  }

  async function run(main: () => Promise<unknown>, api: object, inputs: string | undefined): Promise<ScriptEnding> {
    try {
      const first = await main()
      const result = typeof first === 'function' ? await first(api, JSON.parse(inputs ?? '{}')) : first
      hasResult = result !== undefined
      return { kind: 'returned', json: await resultJson(result) }
    } catch (error) {
      return threw(error)
    }
  }

  function endingNow(): ScriptEnding | undefined {
    if (ending?.kind === 'threw') return ending
    // Work that the script did not await is finished too, or its writes would be lost or go unreported.
    if (requests.size > 0 || (timers.size > 0 && !hasResult)) return undefined
    for (const reason of unhandled.values()) return threw(reason, 'In a promise that was not awaited: ')
    if (!ending)
      return timers.size > 0
        ? undefined
        : { kind: 'threw', message: 'The script awaits a promise that nothing can settle.' }
    return timers.size > 0 && ending.kind === 'returned'
      ? { ...ending, note: 'A timer was still waiting, and did not run.' }
      : ending
  }

  return {
    start(main, outline, apis, inputs, replay) {
      const job: Pick<ScriptJob, 'entropy' | 'isRehearsal' | 'variables'> = parse(replay)
      if (job.entropy) clock = replayEntropy(job.entropy)
      isRehearsal = job.isRehearsal === true
      const { uses, texts }: Outline = parse(outline)
      const globals = createApi(ask, parse(apis))
      comparisons = watchComparisons(texts, report)
      const checks = {
        ...comparisons,
        ...watchNumerals(report),
        has: watchFields(uses, report),
        copy: markCopy,
        decimal: (text: string) => JSON.parse(text),
      }
      Object.assign(globalThis, JSON.parse(job.variables ?? '{}'), globals, { [CHECKS]: checks })
      void run(main as () => Promise<unknown>, globals.api, inputs).then((result) => {
        ending = result
      })
    },
    answer(id, text, failed, isPlain, places, isStandIn) {
      const settle = requests.get(id)
      requests.delete(id)
      if (settle) settle(text, failed, isPlain, places, isStandIn)
      else fireTimer(id)
    },
    rejected: (promise, reason, isHandled) =>
      void (isHandled ? unhandled.delete(promise) : unhandled.set(promise, reason)),
    ending() {
      const now = endingNow()
      if (!now && isRehearsal && requests.size === 0) waitForTimer()
      if (!now) return undefined
      comparisons.flushObjects()
      comparisons.flushTexts()
      return stringify(isRehearsal ? { ...now, isRepeatable: isSequential && !clock.isUsed } : now)
    },
  }
}
