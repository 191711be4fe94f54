// Tells a body that reports a failure, such as Slack's `{ok: false}`, from a record that merely has such a field.
import type { ReplyFacts } from '@x-cli/ir'
import { fieldOf, isFields } from './values.js'

/** What a top-level field is for, by its name in lower case and without separators. The first match counts. */
const FIELD_ROLES = {
  flag: /^(is)?(ok|success(ful)?|succeeded)$/,
  errorCode: /^err(or)?(code|no|num)$/,
  code: /^(ret(urn)?|res(p|ponse|ult)?|rsp|status|biz|info)?code$|^ret$/,
  status: /^stat(us|e)?$/,
  error: /^(has|is)?err(ors?)?(response|msg|messages?)?$/,
  message: /(msg|message)s?$|^(reason|detail|info|(error)?desc(ription)?)$/,
  data: /^(data|results?|payload|rows)$/,
  identity: /^(id|uuid|name|title|created(at)?)$/,
  context: /^(re(q|quest)|trace|log)id$|^(time(stamp)?|path|meta|jsonrpc)$/,
}

export type FieldRole = keyof typeof FIELD_ROLES

export function findFieldRole(name: string): FieldRole | undefined {
  const plain = name.replace(/[-_]/g, '').toLowerCase()
  return (Object.keys(FIELD_ROLES) as FieldRole[]).find((role) => FIELD_ROLES[role].test(plain))
}

/** Chinese backends use 0, 1, 200, "00000", Alipay's 10000 and vue-admin's 20000. */
export const SUCCESS_CODE = /^(0+|10*|2\d\d|20+|ok|success|true|none)$/i
const ERROR_CODE = /^(-\d|[45]\d\d)/
export const SUCCESS_WORDS = /(?<!(not|n't|be) )\b(ok|succe|no.?error|sent|created|done)|(?<![不未没])(成功|完成)/i
/** Beside an unclear code, these tell of a change that was made, or of a search that found nothing. */
const RESULT_WORDS =
  /^\W*(\w+ )?(saved|updated|deleted|added)\W*$|^no (data|re(cord|sult)s?)|^已(保存|[删移]除|更新|提交|发送|添加)|暂无|无数据/i
const FAILURE_WORDS =
  /fail|err|invalid|denied|expired|unauth|unsucc|forbid|missing|\bnot?(\b|_)|失败|错误|异常|无效|过期|[不未]/i
const FAILED_STATUS = /^(err(or)?|fail(ed|ure)?|nok|ko)$|_denied$|^invalid_/i
/** Tencent Cloud and others put the report one level down. */
const REPORT_HOLDER = /^(response|meta|head(er)?|base_?resp|(response)?status)$/i

export const isFilled = (value: unknown): boolean =>
  typeof value === 'object' && value ? Object.values(value).some(isFilled) : Boolean(value)

export const listTexts = (value: unknown): string[] =>
  typeof value === 'object' && value
    ? Object.values(value).flatMap(listTexts)
    : typeof value === 'string'
      ? [value]
      : []

/** Undefined where it may be either. `sent` is the request's body: a field that only repeats it reports nothing. */
export function reportsFailure(
  body: unknown,
  facts: ReplyFacts,
  isWrite: boolean,
  sent?: unknown,
): boolean | undefined {
  if (!isFields(body)) return false
  const fields: Partial<Record<FieldRole | 'own' | 'other', unknown[]>> = {}
  let isListedSuccess = false
  for (const [name, value] of Object.entries(body)) {
    if (fieldOf(facts.refusals, name)?.includes(value)) return true
    if (isFields(sent) && sent[name] === value) continue
    const codes = value !== null && fieldOf(facts.codes, name)
    if (codes && !codes.includes(String(value)) && !/^2\d\d$/.test(String(value))) return true
    isListedSuccess ||= Boolean(codes)
    const named = findFieldRole(name)
    const isCode = named === 'status' && /^-?\d+$/.test(String(value))
    const role = isCode ? 'code' : facts.own?.includes(name) ? 'own' : (named ?? 'other')
    fields[role] = [...(fields[role] ?? []), value]
    // A large map is no report.
    if (fields.other?.length === 20) return false
  }
  const { flag = [], errorCode = [], code = [], status = [], error, message, data, own = [], other = [] } = fields
  if ('jsonrpc' in body) return isFilled(error)
  if (isFilled(fields.identity) || flag.includes(true)) return false
  const reason = listTexts([message, error]).join(' ').trim()
  const saysSuccess = SUCCESS_WORDS.test(reason)
  const saysFailure = !saysSuccess && FAILURE_WORDS.test(reason)
  const isBare = !isFilled([own, other])
  const isExplained = reason !== '' && !isFilled(own)

  if (flag.some((value) => String(value) === 'false')) {
    // Snyk's test answers `ok: false` beside what it found.
    const hasFindings = [...own, ...other].some((value) => typeof value === 'object' && isFilled(value))
    return isBare || isExplained || (isWrite && (reason !== '' || !hasFindings))
  }
  if (isListedSuccess) return false
  if (errorCode.some((value) => value && (String(value) === '1' || !SUCCESS_CODE.test(String(value)))))
    return !saysSuccess && (isBare || isExplained)
  if ([...status, fieldOf(body, 'result')].some((value) => typeof value === 'string' && FAILED_STATUS.test(value)))
    return !facts.own?.includes('status') && (isBare || isExplained)
  if (status.includes(false)) return isExplained && (saysFailure || (isWrite && !saysSuccess))

  const given = code.find((value) => value !== null && value !== '' && typeof value !== 'object')
  if (given !== undefined) {
    const text = String(given)
    if (isFilled(own) || (saysSuccess && !ERROR_CODE.test(text))) return false
    // 0 is a failure to ThinkPHP, and 1 to many others, so the message decides.
    if (SUCCESS_CODE.test(text)) {
      if (!/^[01]$/.test(text) || !isBare || isFilled(data) || reason === '') return false
      if (isRefusal(reason)) return true
      return text === '0' || RESULT_WORDS.test(reason) ? false : saysFailure || undefined
    }
    const isWrapper = 'msg' in body || Boolean(data ?? fields.context)
    if (saysFailure || (ERROR_CODE.test(text) && isWrapper)) return isBare || isWrapper
    if (!isBare || isFilled(data)) return false
    return (
      /^(-\d+|[45]\d\d)$/.test(text) || (reason !== '' && (isWrapper || /^\d{4}|_(error|failed)$|^invalid/i.test(text)))
    )
  }
  // `{valid: false, errors}` is an answer, and GraphQL's errors beside data are a partial result.
  if (isFilled(data) || [...own, ...other].includes(false)) return false
  if (isFilled(error)) return isBare && !saysSuccess && !status.some((value) => SUCCESS_CODE.test(String(value)))
  const [holder, ...rest] = Object.keys(body).filter((name) => isFilled(body[name]))
  return rest.length === 0 && REPORT_HOLDER.test(holder ?? '') && reportsFailure(body[holder ?? ''], {}, isWrite)
}

/** Narrower than the words of a failure, since "no data" is said of an empty list too. */
const isRefusal = (reason: string): boolean =>
  !SUCCESS_WORDS.test(reason) && /fail|error|invalid|失败|错误|异常|不存在|不能|[请未].*登录/i.test(reason)
