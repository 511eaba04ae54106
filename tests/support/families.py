"""Families, through the API, and straight in a tutor's store where a test must set the time."""

import json
import uuid
from datetime import datetime

from support.calls import all_pages
from wellposed.v1 import child_pb2, learner_data_pb2, parent_pb2, people_pb2
from wellposed_runtime.clock import SECOND
from wellposed_tutor.parents import store
from wellposed_tutor.path.progress.tables import active_minutes, progress
from wellposed_tutor.people import learners, links
from wellposed_tutor.people import store as people
from wellposed_tutor.records import store as records
from wellposed_tutor.records.observation import Observation

MAP, TIME, SCORES, MISTAKES = 1, 2, 3, 4


def at(text):
    return int(datetime.fromisoformat(text).timestamp()) * SECOND


def add_family(connection, child="Ada", learner=None, **link):
    """A new learner, unless one is named, and a new link to them."""
    learner, parent = learner or f"learners/{uuid.uuid4().hex}", f"parents/{uuid.uuid4().hex}"
    saved = people_pb2.SaveLearnersRequest(learners=[{"name": learner, "display_name": child}])
    learners.save(connection, saved)
    row = people_pb2.ParentLink(parent=parent, learner=learner, **link)
    links.save(connection, people_pb2.SaveParentLinksRequest(parent_links=[row]))
    return store.link_to(connection, people.learner(connection, learner).id, parent)


def add_work(connection, learner, time, *, minutes=0, mastered=(), schema="two_step", marks=()):
    """Each of `marks` is True, or the name of a mistake."""
    key = {"learner_id": people.learner(connection, learner).id}
    for minute in range(minutes):
        connection.execute(active_minutes.insert().values(**key, time=time - minute * 60 * SECOND))
    for atom in mastered:
        row = {"atom": atom, "begin_time": time, "master_time": time, "way": "practice"}
        connection.execute(progress.insert().values(**key, **row))
    verdicts = [(mark is True, "" if mark is True else mark) for mark in marks]
    lines = [
        Observation(schema, uuid.uuid4().hex, 1, "fill", True, *verdict, 0, "", time, "practice")
        for verdict in verdicts
    ]
    records.add(connection, key["learner_id"], lines)


class Family:
    def __init__(self, client, learner, subject=None, **link):
        self.client, self.learner, subject = client, learner, subject or uuid.uuid4().hex
        self.subject, self.parent = subject, f"parents/{subject}"
        self.as_parent = {"metadata": [("wellposed-act-as", f"parent/{subject}")]}
        self.as_child = {"metadata": [("wellposed-act-as", f"learner/{learner.subject}")]}
        self.pair = {"parent": self.parent, "learner": learner.name}
        request = people_pb2.SaveParentLinksRequest(parent_links=[self.pair | link])
        client.people.SaveParentLinks(request)

    def unlink(self):
        self.client.people.DeleteParentLink(people_pb2.DeleteParentLinkRequest(**self.pair))

    def children(self):
        request = parent_pb2.ListChildrenRequest()
        found = self.client.parents.ListChildren(request, **self.as_parent).children
        return [child.learner for child in found]

    def dashboard(self, learner=None):
        request = parent_pb2.GetDashboardRequest(learner=learner or self.learner.name)
        return self.client.parents.GetDashboard(request, **self.as_parent)

    def reports(self, learner=None):
        request = parent_pb2.ListChildReportsRequest(learner=learner or self.learner.name)
        return self.client.parents.ListChildReports(request, **self.as_parent).reports

    def encourage(self, learner=None, **words):
        request = parent_pb2.SendEncouragementRequest(learner=learner or self.learner.name, **words)
        return self.client.parents.SendEncouragement(request, **self.as_parent)

    def share(self, *parts):
        request = child_pb2.UpdateParentAccessRequest(shared=parts)
        return self.client.children.UpdateParentAccess(request, **self.as_child).access

    def preview(self, parent=""):
        request = child_pb2.PreviewDashboardRequest(parent=parent)
        return self.client.children.PreviewDashboard(request, **self.as_child)

    def unread(self):
        request = child_pb2.ListUnreadNotesRequest()
        return self.client.children.ListUnreadNotes(request, **self.as_child).notes

    def read(self, *notes):
        request = child_pb2.MarkNotesReadRequest(names=[note.name for note in notes])
        self.client.children.MarkNotesRead(request, **self.as_child)

    def own_export(self, **fields):
        def call(request):
            return self.client.children.ExportOwnData(request, **self.as_child)

        lines = all_pages(call, child_pb2.ExportOwnDataRequest(**fields), "lines")
        return list(map(json.loads, lines))

    def export(self, **fields):
        request = learner_data_pb2.ExportLearnerRequest(learner=self.learner.name, **fields)
        lines = all_pages(self.client.learner_data.ExportLearner, request, "lines")
        return list(map(json.loads, lines))
