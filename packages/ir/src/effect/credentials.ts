// A GET may make the credential that it returns, as Gitea's `registration-token` does, whatever its summary says.

import { wordsOf } from '../discovery/words.js'

/** Asking for one of these usually has it made or sent. A plural is a listing of those that exist. */
export const ISSUED_WORD = /^((access|api|auth|refresh|user)?token|jwt|captcha|otp|nonce)$/
/** These are usually stored, so only a word such as "generate" says that a new one is made. */
const STORED_WORD = /^((api|auth)?key|secret|password|credentials?|session|ticket)$/
const MAKING_WORD = /^((re)?generate|create|issue|mint|refresh|renew|reset|rotate|request)s?$/
/** Such a token grants no access: Google Drive's `startPageToken`, Superset's `csrf_token`. */
const HARMLESS_WORD = /^(page|paging|sync|continuation|csrf|xsrf|example)$/
const EXAMINING_WORD =
  /^(list|search|check|verif(y|ie)|validate|test|resolve|decode|introspect)s?$|^(info(rmation)?|details|status)$/
const ISSUED_IN_CHINESE = /(获取|生成|申请|刷新|发送)[^,，]{0,8}(验证码|令牌|token)$/i
/** "Generate a new access token" names its object within this many words. */
const OBJECT_REACH = 6

/** `step` is the last literal piece of the path, and `isRecord` says that an id follows it, as in `/token/{id}`. */
export function issuesCredential(sentence: string, id: string, step: string, isRecord: boolean): boolean {
  const [inStep, inId, inSentence] = [wordsOf(step), wordsOf(id), wordsOf(sentence).slice(0, OBJECT_REACH)]
  if ([...inStep, ...inSentence].some((word) => HARMLESS_WORD.test(word))) return false
  if (ISSUED_IN_CHINESE.test(sentence) || [inStep, inId, inSentence].some(makesCredential)) return true
  const examines = [...inStep, ...inId, ...inSentence].some((word) => EXAMINING_WORD.test(word))
  return !isRecord && !examines && ISSUED_WORD.test(inStep.at(-1) ?? '')
}

function makesCredential([verb = '', ...rest]: string[]): boolean {
  const end = rest.findIndex((word) => /^(for|of|by|from|with|to|using|on)$/.test(word))
  const object = (end < 0 ? rest : rest.slice(0, end)).at(-1) ?? ''
  return MAKING_WORD.test(verb) && (ISSUED_WORD.test(object) || STORED_WORD.test(object))
}
