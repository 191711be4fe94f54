// What the verb in a name or a sentence says that an operation does, in English and Chinese.

import { wordsOf } from '../discovery/words.js'
import type { Effect } from '../model.js'

export interface Verb {
  effect: Effect
  /** False for a word that is often a noun, as in `/saved/search` or "Update history". */
  isPlain: boolean
}

function verbs(effect: Effect, isPlain: boolean, words: string): [string, Verb][] {
  return words.split(/\s+/).map((word) => [word, { effect, isPlain }])
}

const ENGLISH = new Map([
  ...verbs('read', true, 'get retrieve fetch find lookup describe show obtain enumerate calculate'),
  ...verbs('read', false, 'list search query filter page paginate count read browse preview'),
  ...verbs(
    'delete',
    true,
    `delete del remove rm destroy purge erase wipe truncate prune clear deregister unregister discard expunge evict
    uninstall terminate deprovision revoke invalidate unassign unsubscribe unfollow unlink untag unbind detach
    disassociate dissociate kick`,
  ),
  ...verbs('delete', false, 'drop trash flush empty clean cleanup garbage forget'),
  ...verbs(
    'write',
    true,
    `create add insert upsert save edit modify rename replace send resend submit enable disable activate deactivate
    approve reject accept decline confirm cancel abort assign attach subscribe register
    publish unpublish restart reboot resume suspend restore undelete undo reset regenerate execute invoke unlock unblock
    logout logoff signout increment decrement redeem enroll toggle renew rotate initiate append rebuild reindex
    reload write shutdown kill disconnect upgrade`,
  ),
  ...verbs(
    'write',
    false,
    `update set put patch change start stop pause run trigger move copy clone merge import upload install deploy mark
    lock block follow link open close refresh sync retry generate login signin apply pay refund transfer invite vote`,
  ),
])

/** Words that stand before the verb: `batchDelete`, "This endpoint lets you delete…". */
const LEAD_IN =
  /^(bulk|batch|multi|mass|soft|hard|force|\w{4,}ly|this|the|endpoint|method|operation|call|api|action|request|will|can|be|is|used?|allows?|lets?|you|to|deprecated|beta)$/
const DETERMINER = /^(an?|the|all|one|your|this|any|new|existing|specific|specified|multiple|current)$/
const CONJUNCTION = /^(and|or|then)$/
/** A verb is looked for among this many words. */
const MAX_WORDS = 12

const CHINESE_VERBS: [Effect, string][] = [
  ['read', '查询|获取|获得|搜索|查找|查看|检索|读取|列出|分页|统计|预览|导出|下载'],
  ['delete', '删除|刪除|移除|清空|清除|清理|销毁|注销|卸载|强退'],
  [
    'write',
    '创建|新建|新增|添加|增加|修改|更新|编辑|保存|设置|提交|发送|发布|取消|启用|禁用|停用|启动|停止|重启|重置|执行|导入|上传|绑定|解绑|审核|审批|登录|登出|退出|注册|刷新|同步|恢复|生成|领取|支付|退款|标记',
  ],
]
/** After 已, 被, 待 or 可, a verb describes the records, as in 已删除的用户. */
const CHINESE = new RegExp(
  `(?<![已被待可未])(?:${CHINESE_VERBS.map(([, words]) => `(${words})`).join('|')})(?!的)`,
  'g',
)
const CHINESE_CONJUNCTION = /[并或及和后、/]/
const CHINESE_READ_ENDING = /(列表|详情|明细|记录|日志|历史|数量)(数据|信息|接口)?\W*$/

const RISK: Effect[] = ['read', 'write', 'delete']

/** The most drastic of these. */
export const strongestEffect = (effects: Effect[]): Effect =>
  RISK.findLast((effect) => effects.includes(effect)) ?? 'read'

/** For a path's step or an operation id, where `updates` and `lists` are nouns. */
export function verbInName(name: string): Verb | undefined {
  const words = wordsOf(name)
  return chineseVerb(name) ?? mainVerb(words, (at) => ENGLISH.get(words[at] ?? ''))
}

/** `reach` is the number of words that are read. */
export function verbInSentence(sentence: string, reach = MAX_WORDS): Verb | undefined {
  const all = wordsOf(sentence.replace(/\b(log|sign|look)s? (in|out|off|up)\b/i, '$1$2').replace('/', ' or '))
  const words = all.slice(all.findIndex((word) => ENGLISH.has(word) || !LEAD_IN.test(word))).slice(0, reach)
  function verbAt(at: number): Verb | undefined {
    const [word = '', next] = words.slice(at)
    // A plain verb may follow a subject or a heading: "Admin: delete user".
    if (at > 0 && !CONJUNCTION.test(words[at - 1] ?? '')) {
      const verb = ENGLISH.get(word)
      return verb?.isPlain && verb.effect !== 'read' ? { ...verb, isPlain: false } : undefined
    }
    const verb = ENGLISH.get(word) ?? ENGLISH.get(word.replace(/ies$/, 'y').replace(/(?<=ch|sh)es$|s$/, ''))
    // "Returns the…" reads, and "Return a deposit" may not.
    if (verb?.effect === 'read' || word === 'returns')
      return at === 0 ? { effect: 'read', isPlain: verb?.isPlain || next !== undefined } : undefined
    return verb && { ...verb, isPlain: verb.isPlain || DETERMINER.test(next ?? '') }
  }
  return chineseVerb(sentence) ?? mainVerb(words, verbAt)
}

/** The first plain verb, or else the most drastic one. "Get or create" does both, so a verb after a conjunction counts too. */
function mainVerb(words: string[], verbAt: (at: number) => Verb | undefined): Verb | undefined {
  const found = words.map((_, at) => verbAt(at))
  const first = found.findIndex((verb) => verb?.isPlain)
  const counted = found.flatMap((verb, at) =>
    verb && (first < 0 || at === first || CONJUNCTION.test(words[at - 1] ?? '')) ? verb : [],
  )
  if (counted.length === 0) return undefined
  const effect = strongestEffect(counted.map((verb) => verb.effect))
  return { effect, isPlain: counted.some((verb) => verb.effect === effect && verb.isPlain) }
}

function chineseVerb(text: string): Verb | undefined {
  if (!/[\u4e00-\u9fff]/.test(text)) return undefined
  const found = [...text.trim().matchAll(CHINESE)]
  // The verb comes first, as in 删除用户, or last, as in 登录日志通过id获取.
  const main = found.find(({ 0: verb, index, input }) => index + verb.length === input.length) ?? found[0]
  const isJoined = ({ 0: verb, index, input }: RegExpExecArray): boolean =>
    CHINESE_CONJUNCTION.test(input.charAt(index - 1) + input.charAt(index + verb.length))
  const effects = found
    .filter((match) => match === main || isJoined(match))
    .flatMap((match) => CHINESE_VERBS.find((_, group) => match[group + 1])?.[0] ?? [])
  // 更新日志列表 is a list of changes, and 删除日志 deletes them.
  const endsAsRead = CHINESE_READ_ENDING.test(text)
  if (!main) return endsAsRead ? { effect: 'read', isPlain: false } : undefined
  const effect = strongestEffect(effects)
  return { effect, isPlain: effect !== 'write' || !(endsAsRead || /\s/.test(text.trim().slice(0, main.index))) }
}
