#pragma once

#include "ui/graph/node_content.h"

#include <QGraphicsItem>

namespace flowbench::ui {

/// How an item relates to the selected task. Without a selection all are `Neutral`.
enum class Emphasis { Neutral, Selected, Related, Unrelated };

class TaskNode : public QGraphicsItem {
public:
    enum { Type = UserType + 1 };

    /// The size depends only on the bundle, so neither a run's state nor a scenario edit moves a node.
    [[nodiscard]] static QSizeF sizeFor(const Task &task);

    explicit TaskNode(const QSizeF &size);

    [[nodiscard]] const NodeContent &face() const { return m_face; }
    [[nodiscard]] Emphasis emphasis() const { return m_emphasis; }
    void setContent(const NodeContent &face);
    void setEmphasis(Emphasis emphasis);

    [[nodiscard]] int type() const override { return Type; }
    [[nodiscard]] QRectF boundingRect() const override;
    void paint(QPainter *painter, const QStyleOptionGraphicsItem *option, QWidget *widget) override;

private:
    void paintCard(QPainter &painter, bool withoutText) const;
    void paintLines(QPainter &painter) const;
    void paintLoop(QPainter &painter) const;

    QRectF m_card;
    NodeContent m_face;
    Emphasis m_emphasis = Emphasis::Neutral;
};

class DependencyEdge : public QGraphicsItem {
public:
    /// `outcome` is the branch of a condition that the edge stands for.
    DependencyEdge(const QPolygonF &curve, std::optional<bool> outcome);

    [[nodiscard]] std::optional<bool> outcome() const { return m_outcome; }
    void setLook(Emphasis emphasis, bool taken);

    [[nodiscard]] QRectF boundingRect() const override { return m_bounds; }
    [[nodiscard]] QPainterPath shape() const override { return {}; }
    void paint(QPainter *painter, const QStyleOptionGraphicsItem *option, QWidget *widget) override;

private:
    QPainterPath m_path;
    QRectF m_bounds;
    std::optional<bool> m_outcome;
    Emphasis m_emphasis = Emphasis::Neutral;
    bool m_taken = true;
};

} // namespace flowbench::ui
