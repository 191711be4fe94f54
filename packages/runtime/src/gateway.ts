export * from './doors/gateway/gateway.js'
export { failureReply, gatewayRefusal } from './doors/gateway/reply.js'
