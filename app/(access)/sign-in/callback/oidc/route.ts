export { finishSingleSignOn as GET } from '@/app/_api/single-sign-on';
