import { isRecord } from '@x-cli/util'
import { findFieldRole } from '@x-cli/wire'
import type { Reply } from '../core/types.js'

/** How RuoYi, Slack, WeChat and others say under status 200 that a token is dead. */
const DEAD_TOKEN = [
  /^401\d*$|invalid.?(auth|credential)|not.?(authed|authenticated|logged)|unauth(enticated|orized)|log ?in again/i,
  /(token|session|login|令牌|会话|登录).{0,12}(expired|invalid|revoked|过期|失效|无效|超时)/i,
  /(expired|invalid|无效|不合法).{0,12}(token|session|令牌)|(未|请先?|重新)登[录陆]|认证失败/i,
]

/** Whether the backend turned a request away for its credentials. */
export const isUnauthenticated = ({ status, fault, body, isInDoubt }: Reply): boolean =>
  status === 401 || (fault === 'OPERATION_FAILED' && !isInDoubt && namesDeadToken(body))

function namesDeadToken(report: unknown): boolean {
  if (Array.isArray(report)) return report.some(namesDeadToken)
  if (!isRecord(report)) return DEAD_TOKEN.some((pattern) => pattern.test(String(report)))
  return Object.entries(report).some(([name, value]) => {
    const role = findFieldRole(name)
    return role !== 'data' && role !== 'context' && (role !== undefined || isRecord(value)) && namesDeadToken(value)
  })
}
