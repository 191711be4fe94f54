import { Refusal } from '@x-cli/runtime/http'

export const missingToken = (challenge: string): Refusal =>
  new Refusal(401, 'Send the header "Authorization: Bearer <token>".', { 'www-authenticate': challenge })
