// `Intl` and the `toLocale…` methods. The engine's own ignore their options, a time zone too, so the thread does the work.

import { INTL_METHODS, type Outside } from '../messages.js'

type Options = Record<string, unknown> | undefined

const DATE_FIELDS = ['weekday', 'year', 'month', 'day', 'dateStyle']
const TIME_FIELDS = ['dayPeriod', 'hour', 'minute', 'second', 'fractionalSecondDigits', 'timeStyle']
const DATE = { year: 'numeric', month: 'numeric', day: 'numeric' }
const TIME = { hour: 'numeric', minute: 'numeric', second: 'numeric' }

export function installIntl(outside: Pick<Outside, 'intl' | 'collate'>): void {
  const { parse, stringify } = JSON

  /** JSON holds no long number and no NaN, but a NumberFormat reads them from text. */
  function encode(kind: string, value: unknown): unknown {
    if (kind === 'DateTimeFormat') return value === undefined ? Date.now() : String(Number(value))
    return kind === 'NumberFormat' || typeof value === 'number' ? String(value) : value
  }

  function use(setting: string, method: string, args: unknown[]): unknown {
    const [result, errorName, message] = parse(outside.intl(setting, method, stringify(args)))
    if (errorName) throw new (errorName === 'RangeError' ? RangeError : TypeError)(message)
    return result
  }

  const checked = new Set<string>()
  function toSetting(kind: string, locales: unknown, options: unknown): string {
    const setting = stringify([kind, locales, options])
    if (!checked.has(setting)) use(setting, 'resolvedOptions', [])
    checked.add(setting)
    return setting
  }

  function createService(kind: string, locales: unknown, options: unknown): object {
    const setting = toSetting(kind, locales, options)
    const methods = [...(INTL_METHODS[kind] ?? []), 'resolvedOptions'].map((method) => [
      method,
      (first: unknown, second: unknown) => use(setting, method, [encode(kind, first), encode(kind, second)]),
    ])
    const compare = (left: unknown, right: unknown): number => outside.collate(setting, String(left), String(right))
    return kind === 'Collator' ? { ...Object.fromEntries(methods), compare } : Object.fromEntries(methods)
  }

  const format = (kind: string, value: unknown, locales: unknown, options: unknown): unknown =>
    use(stringify([kind, locales, options]), 'format', [encode(kind, value)])

  /** ECMA-402's CreateDateTimeFormat: the defaults hold unless the options name one of these fields. */
  const formatDate = (fields: string[], defaults: object) =>
    function (this: Date, locales?: unknown, options?: Options): unknown {
      if (Number.isNaN(this.getTime())) return 'Invalid Date'
      const hasFields = fields.some((field) => options?.[field] !== undefined)
      return format('DateTimeFormat', this, locales, hasFields ? options : { ...options, ...defaults })
    }

  function formatNumber(this: number, locales?: unknown, options?: Options): unknown {
    return format('NumberFormat', this, locales, options)
  }

  /** Only these languages change case in their own way. */
  const changeCase = (change: () => string) =>
    function (this: string, locales?: unknown): string {
      if (/^(tr|az|lt|el)\b/i.test(String(locales)))
        throw new RangeError(`The case rules of ${locales} are not supported.`)
      return change.call(this)
    }

  const plainOrder = stringify(['Collator'])
  Object.assign(String.prototype, {
    localeCompare(this: string, other: unknown, locales?: unknown, options?: Options): number {
      const setting = (locales ?? options) === undefined ? plainOrder : toSetting('Collator', locales, options)
      return outside.collate(setting, String(this), String(other))
    },
    toLocaleLowerCase: changeCase(String.prototype.toLowerCase),
    toLocaleUpperCase: changeCase(String.prototype.toUpperCase),
  })
  Object.assign(Date.prototype, {
    toLocaleDateString: formatDate(DATE_FIELDS, DATE),
    toLocaleTimeString: formatDate(TIME_FIELDS, TIME),
    toLocaleString: formatDate([...DATE_FIELDS, ...TIME_FIELDS], { ...DATE, ...TIME }),
  })
  for (const { prototype } of [Number, BigInt])
    Object.defineProperty(prototype, 'toLocaleString', { value: formatNumber, writable: true, configurable: true })
  Array.prototype.toLocaleString = function (this: unknown[], ...given: unknown[]): string {
    return this.map((item) => (item == null ? '' : Object(item).toLocaleString(...given))).join(',')
  }

  const services = Object.keys(INTL_METHODS).map((kind) => {
    // A plain function, since these may be called with `new` or without.
    function construct(locales?: unknown, options?: unknown): object {
      return createService(kind, locales, options)
    }
    return [kind, construct]
  })
  Object.assign(globalThis, { Intl: Object.fromEntries(services) })
}
