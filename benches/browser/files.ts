async function get(address: string): Promise<Response> {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address} is missing`);
  return response;
}

export const fetchBytes = async (address: string) => (await get(address)).bytes();
export const fetchJson = async (address: string) => (await get(address)).json();
