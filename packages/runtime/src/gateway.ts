export * from './doors/gateway/gateway.js'
export * from './doors/gateway/mounted.js'
export { failureReply, gatewayRefusal } from './doors/gateway/reply.js'
