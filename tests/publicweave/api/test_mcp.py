import asyncio
import sys
from concurrent.futures import ThreadPoolExecutor

from mcp import Client, StdioServerParameters

from ledgers.sample.files import sample_governments, showcase
from tests.sites import ROOT


def test_the_librarys_own_client_lists_the_tools_and_calls_each(new_site, sample_site):
    town = showcase(sample_governments())
    agency, claim = f"census-{town.census_id}", "The city budgeted $4,200,000 for the flood wall."
    calls = {
        "search": {"query": agency},
        "report_card": {"agency_id": agency},
        "records": {"agency_id": agency, "words": "flood wall", "limit": 3},
        "check": {"text": claim, "agency": agency},
        "ask": {"text": "How much has the city budgeted for the flood wall?", "agency": agency},
        "verify": {"text": claim, "agency": agency},
    }
    environment = new_site(like=sample_site).environment
    server = StdioServerParameters(
        command=sys.executable, args=["-m", "publicweave", "mcp"], env=environment, cwd=ROOT
    )

    async def converse():
        async with Client(server) as client:
            tools = (await client.list_tools()).tools
            given = {
                name: (await client.call_tool(name, it)).structured_content for name, it in calls.items()
            }
            return tools, given, await client.call_tool("report_card", {"agency_id": "nobody"})

    # In a thread, since Playwright may have an event loop running in this one.
    with ThreadPoolExecutor() as pool:
        tools, given, refused = pool.submit(asyncio.run, converse()).result()
    assert {tool.name: tool.annotations.read_only_hint for tool in tools} == dict.fromkeys(calls, True)
    assert given["search"]["agencies"][0]["id"] == given["report_card"]["id"] == agency
    assert (given["records"]["records"][0]["amount_cents"], given["records"]["next_offset"]) == (
        420_000_000,
        3,
    )
    assert given["check"]["grade"] == "accurate"
    assert given["ask"]["headline"] == given["verify"]["headline"] == "Verified"
    assert refused.is_error
    assert "search tool" in refused.content[0].text
