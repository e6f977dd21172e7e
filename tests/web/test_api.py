import pytest

from web.app import create_app


@pytest.fixture
def client(told, library, monkeypatch):
    handle, send = told.table.handle, told.table.handle.send

    def send_and_step(*request):
        done = send(*request)
        told.show(0.2)
        return done

    monkeypatch.setattr(handle, "send", send_and_step)
    return create_app(handle, library).test_client()


def test_the_state_before_any_match(client):
    state = client.get("/api/state").json
    assert [state[key] for key in ("game", "turn", "player", "lamps", "verdict")] == [
        "mindz",
        None,
        None,
        ["WAIT"],
        None,
    ]
    assert client.get("/healthz").status_code == 200
    assert client.get("/api/camera.jpg").status_code == 204


def test_a_match_is_started_corrected_and_shown(client, told):
    assert client.post("/api/match", json={"level": "1.1", "players": ["red", "turquoise"]}).json["player"] == "red"
    told.show(bots={"red": "a6", "turquoise": "d1"}).turn("Mo", "FWD", "c3")
    assert client.get("/api/state").json["verdict"]["foul"] == "wrong_circle"
    assert client.post("/api/let-stand").json["verdict"]["source"] == "let_stand"
    assert client.post("/api/take-back").json["turns"] == []
    assert client.post("/api/take-back").status_code == 409
    assert client.get("/api/camera.jpg").data[:2] == b"\xff\xd8"


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (b'{"level": "9", "players": ["red", "green"]}', 400, "unknown level"),
        (b'{"level": "1.1", "players": ["red"]}', 400, "2 to 4 players"),
        (b'{"level": "1.1", "players": ["red", "red"]}', 400, "twice"),
        (b'{"level": "1.1"}', 400, "players"),
        (b"\xff", 400, "malformed"),
        (b" " * 20_000, 413, "exceeds"),
    ],
)
def test_a_bad_request_gets_its_cause(client, body, status, cause):
    response = client.post("/api/match", data=body, content_type="application/json")
    assert response.status_code == status
    assert cause in response.json["error"]


def test_other_sites_cannot_reach_the_table(client):
    assert client.post("/api/take-back", headers={"Origin": "http://elsewhere.example"}).status_code == 403
    assert client.get("/api/camera.jpg", headers={"Host": "elsewhere.example"}).status_code == 403
    assert client.get("/healthz", headers={"Host": "table.local:8045"}).status_code == 200
    assert "default-src 'self'" in client.get("/").headers["Content-Security-Policy"]


def test_a_correction_chosen_before_the_camera_s_verdict_is_refused(client, told):
    told.begin().turn("Bo", "FWD", "d2")
    seen = client.get("/api/state").json["revision"]
    told.turn("Mo", "FWD", "b6")
    late = client.post("/api/take-back", json={"revision": seen})
    assert (late.status_code, len(told.state["turns"])) == (409, 2)
    assert len(client.post("/api/take-back", json={"revision": told.state["revision"]}).json["turns"]) == 1


def test_a_turn_is_entered_from_its_options(client, told):
    told.begin()
    (option,) = client.post("/api/options", json={"cards": ["FWD", "LEFT"]}).json["options"]
    assert option["says"] == "Bo will stop on c2."
    assert client.post("/api/enter-turn", json={"play": option["play"]}).json["verdict"]["source"] == "typed"
    refused = client.post("/api/enter-turn", json={"play": {"cards": ["FWD"], "bot": "i9"}})
    assert (refused.status_code, refused.json["error"]) == (
        409,
        "these cards cannot take red to i9: they can end on b6",
    )


def test_matches_are_listed_searched_exported_deleted_and_imported(client, told):
    told.begin(names={"red": "<b>Zoë</b>"}).turn("Bo", "FWD", "d2")
    (match,) = client.get("/api/matches?search=ZOE 1.1").json["matches"]
    assert client.get("/api/matches?search=%25").json["matches"] == []
    route = f"/api/matches/{match['id']}"
    assert [step["photo"] for step in client.get(route).json["steps"]] == [False, True]
    assert client.get(f"{route}/photos/1.jpg").data[:2] == b"\xff\xd8"
    assert client.delete(route).status_code == 409
    client.post("/api/end")
    assert client.get("/api/results").json["results"][0] == {"name": "<b>Zoë</b>", "played": 1, "won": 0}
    exported = client.get(f"{route}/export.json").data
    assert client.delete(route).status_code == 200
    assert [client.get(path).status_code for path in (route, f"{route}/photos/1.jpg")] == [404, 404]
    assert client.post("/api/matches", data=exported).json == {"id": match["id"], "outcome": "added"}
    assert client.post("/api/matches", data=b"hello").status_code == 400
    with client.get("/api/backup.zip") as backup:
        assert backup.data[:2] == b"PK"


@pytest.mark.parametrize("revision", ["", "x", ".1", "x.0", "x." + "9" * 5000, 1, [], {"a": 1}], ids=range(8))
def test_a_revision_that_no_state_gave_is_refused_as_stale(client, told, revision):
    told.begin().turn("Bo", "FWD", "d2")
    answer = client.post("/api/take-back", json={"revision": revision})
    assert (answer.status_code, "moved on" in answer.json["error"], len(told.state["turns"])) == (409, True, 1)
