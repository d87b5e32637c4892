export { callApi, type Called } from '@/app/_api/call';
